#pragma once

#include "text.hpp"

#include "buffer.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE std::string_view Trim(std::string_view text) noexcept {
    text.remove_prefix(Lesser(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

TROUPE_DETAIL_ONCE std::string Quote(std::string_view text) {
    constexpr std::size_t longest = 60;
    constexpr char digits[] = "0123456789abcdef";
    std::string quoted;
    for (const char& c : text.substr(0, longest)) {
        const auto byte = static_cast<unsigned char>(c);
        const char spelt[] = {'\\', 'x', digits[byte / 16], digits[byte % 16]};
        quoted += byte < 0x20 || byte == 0x7F ? std::string_view(spelt, sizeof spelt) : std::string_view(&c, 1);
    }
    return Join({"\"", quoted, text.size() > longest ? "...\"" : "\""});
}

TROUPE_DETAIL_ONCE std::size_t EditDistance(std::string_view a, std::string_view b) noexcept {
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

TROUPE_DETAIL_ONCE void NearestName::Consider(std::string_view candidate) noexcept {
    const std::size_t distance = EditDistance(wrong_, candidate);
    if (distance < least_) {
        least_ = distance;
        nearest_ = candidate;
    }
}

TROUPE_DETAIL_ONCE std::string NearestName::Suggest() const {
    return nearest_.empty() ? std::string() : Join({" Did you mean ", Quote(nearest_), "?"});
}

} // namespace troupe::detail
