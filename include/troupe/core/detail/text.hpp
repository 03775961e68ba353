#pragma once

#include "../config.hpp"
#include "../misuse.hpp"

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

std::string_view Trim(std::string_view text) noexcept;

/// The start of a text: at most `bytes` of it, and no part of a character.
constexpr std::string_view CutShort(std::string_view text, std::size_t bytes) noexcept {
    const auto continues = [text](std::size_t at) { return at < text.size() && (text[at] & 0xC0) == 0x80; };
    std::size_t size = bytes;
    while (size != 0 && bytes - size < 3 && continues(size)) {
        --size;
    }
    return text.substr(0, continues(size) ? bytes : size);
}

/// Another library's message as UTF-8. Where it has cut a character at a "...", the part goes. Any other stray byte is
/// spelt out.
std::string Legible(std::string message);

/// A user's text in quotes, fit for a message: cut short if long, with control characters and stray bytes spelt out.
std::string Quote(std::string_view text);

/// Finds, among the names that it is shown, the first of those nearest to a wrong one. They must outlive it. It takes
/// only a name of which the wrong one is a likely misspelling, or a longer or shorter form.
class NearestName {
public:
    explicit NearestName(std::string_view wrong) noexcept : wrong_(wrong) {}

    void Consider(std::string_view candidate) noexcept;

    /// ` Did you mean "Health"?`, or nothing if no candidate was near.
    [[nodiscard]] std::string Suggest() const;

private:
    std::string_view wrong_;
    std::string_view nearest_;
    std::size_t least_ = ~std::size_t{0};
};

/// ` Did you mean "Health"?`, or nothing if no item is near. `name` is the member that holds an item's name.
template <class Items, class... Member>
std::string SuggestNearest(std::string_view wrong, const Items& items, Member... name) {
    NearestName nearest(wrong);
    for (const auto& item : items) {
        nearest.Consider((item.*....*name));
    }
    return nearest.Suggest();
}

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "text.ipp"
#endif
