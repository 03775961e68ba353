#pragma once

#include "../misuse.hpp"
#include "buffer.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace troupe::detail {

/// ASCII only, so that the locale has no say.
constexpr char ToLower(char c) noexcept {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool EqualIgnoringCase(std::string_view a, std::string_view b) noexcept {
    bool equal = a.size() == b.size();
    for (std::size_t i = 0; equal && i < a.size(); ++i) {
        equal = ToLower(a[i]) == ToLower(b[i]);
    }
    return equal;
}

constexpr std::string_view Trim(std::string_view text) noexcept {
    text.remove_prefix(Lesser(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

/// A user's text in quotes, fit for a message: cut short if long, with control characters spelt out.
inline std::string Quote(std::string_view text) {
    constexpr std::size_t longest = 60;
    constexpr std::string_view digits = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char c : text.substr(0, longest)) {
        const auto byte = static_cast<unsigned char>(c);
        quoted += byte < 0x20 || byte == 0x7F ? std::string{'\\', 'x', digits[byte / 16], digits[byte % 16]}
                                              : std::string(1, c);
    }
    return quoted + (text.size() > longest ? "...\"" : "\"");
}

/// The edits that turn one name into the other, ignoring case. Only the first 64 characters count.
inline std::size_t EditDistance(std::string_view a, std::string_view b) noexcept {
    constexpr std::size_t longest = 64;
    a = a.substr(0, longest);
    b = b.substr(0, longest);
    std::size_t row[longest + 1];
    for (std::size_t j = 0; j <= b.size(); ++j) {
        row[j] = j;
    }
    for (std::size_t i = 0; i < a.size(); ++i) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (ToLower(a[i]) == ToLower(b[j]) ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = Lesser(replaced, Lesser(row[j], row[j + 1]) + 1);
        }
    }
    return row[b.size()];
}

/// ` Did you mean "Health"?`, or nothing if there are no items. `name` is the member that holds an item's name.
template <class Items, class... Member>
std::string SuggestNearest(std::string_view wrong, const Items& items, Member... name) {
    std::string_view nearest;
    std::size_t least = ~std::size_t{0};
    for (const auto& item : items) {
        const std::string_view candidate = (item.*....*name);
        const std::size_t distance = EditDistance(wrong, candidate);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest.empty() ? std::string() : Join({" Did you mean ", Quote(nearest), "?"});
}

} // namespace troupe::detail
