#pragma once

#include "text.hpp"

#include "buffer.hpp"
#include "code_point.hpp"

#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE std::string_view Trim(std::string_view text) noexcept {
    text.remove_prefix(Lesser(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

inline std::string SpellByte(char c) {
    constexpr char digits[] = "0123456789abcdef";
    const auto byte = static_cast<unsigned char>(c);
    return {'\\', 'x', digits[byte / 16], digits[byte % 16]};
}

/// The size of the character that begins a text, or zero if the first byte is stray.
inline std::size_t CharacterSize(std::string_view text) {
    std::string_view rest = text;
    if (static_cast<unsigned char>(text[0]) < 0x80) {
        return 1;
    }
    TakeUtf8(rest);
    return text.size() - rest.size() > 1 ? text.size() - rest.size() : 0;
}

TROUPE_DETAIL_ONCE std::string Legible(std::string message) {
    const std::string_view text = message;
    std::string mended;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t first = at;
        while (at < text.size() && CharacterSize(text.substr(at)) == 0) {
            ++at;
        }
        if (at == first) {
            at += CharacterSize(text.substr(at));
            continue;
        }
        mended += text.substr(copied, first - copied);
        copied = at;
        if (at - first > 3 || !(mended.ends_with("...") || text.substr(at).starts_with("..."))) {
            for (const char c : text.substr(first, at - first)) {
                mended += SpellByte(c);
            }
        }
    }
    message.replace(0, copied, mended);
    return message;
}

TROUPE_DETAIL_ONCE std::string Quote(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string quoted;
    for (std::string_view rest = CutShort(text, longest); !rest.empty();) {
        const std::size_t size = (rest[0] & 0xE0) == 0 || rest[0] == 0x7F ? 0 : CharacterSize(rest);
        quoted += size != 0 ? std::string(rest.substr(0, size)) : SpellByte(rest[0]);
        rest.remove_prefix(Greater<std::size_t>(size, 1));
    }
    return Join({"\"", quoted, text.size() > longest ? "...\"" : "\""});
}

/// A name as characters, with ASCII in lower case.
struct FoldedName {
    static constexpr std::size_t Longest = 128; ///< The rest does not count.

    explicit FoldedName(std::string_view name) noexcept {
        for (; !name.empty() && size < Longest; ++size) {
            if (static_cast<unsigned char>(name[0]) < 0x80) {
                characters[size] = static_cast<unsigned char>(ToLower(name[0]));
                name.remove_prefix(1);
            } else {
                characters[size] = TakeUtf8(name);
            }
        }
    }

    std::uint32_t characters[Longest] = {};
    std::size_t size = 0;
};

/// How many characters must be added, dropped, replaced or swapped with a neighbour to turn one name into the other.
inline std::size_t EditDistance(const FoldedName& a, const FoldedName& b) noexcept {
    std::size_t rows[3][FoldedName::Longest + 1];
    for (std::size_t i = 0; i <= a.size; ++i) {
        std::size_t* const row = rows[i % 3];
        const std::size_t* const above = rows[(i + 2) % 3];
        for (std::size_t j = 0; j <= b.size; ++j) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const std::size_t replaced = above[j - 1] + (a.characters[i - 1] == b.characters[j - 1] ? 0 : 1);
            row[j] = Lesser(replaced, Lesser(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a.characters[i - 1] == b.characters[j - 2] &&
                a.characters[i - 2] == b.characters[j - 1]) {
                row[j] = Lesser(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a.size % 3][b.size];
}

/// Whether so many edits are likely to be slips, in names that are this long.
inline bool IsMisspelling(const FoldedName& a, const FoldedName& b, std::size_t edits) noexcept {
    const std::size_t shorter = Lesser(a.size, b.size);
    const std::size_t longer = Greater(a.size, b.size);
    std::size_t shared = 0; // at the start and at the end
    while (shared < shorter && a.characters[shared] == b.characters[shared]) {
        ++shared;
    }
    for (std::size_t i = 1; shared < shorter && a.characters[a.size - i] == b.characters[b.size - i]; ++i) {
        ++shared;
    }
    const bool isOtherWord = edits == 3 && longer - shared == 3; // as in FooComponent and TagComponent
    const std::size_t charactersPerEdit = edits == 1 ? 2 : edits == longer - shorter ? 3 : 4;
    return edits <= 3 && edits * charactersPerEdit <= longer && !isOtherWord;
}

/// Whether `part` is a fair start of `whole`, or its last words: Esc for Escape, or Shift for LeftShift.
inline bool IsShortFor(std::string_view part, std::string_view whole) noexcept {
    if (part.size() < 3 || part.size() >= whole.size() || part.size() * 3 < whole.size()) {
        return false;
    }
    const std::size_t last = whole.size() - part.size();
    const bool beginsWord = ToLower(whole[last]) != whole[last] ||
                            std::string_view(":./_- ").find(whole[last - 1]) != std::string_view::npos;
    return EqualIgnoringCase(part, whole.substr(0, part.size())) ||
           (beginsWord && EqualIgnoringCase(part, whole.substr(last)));
}

TROUPE_DETAIL_ONCE void NearestName::Consider(std::string_view candidate) noexcept {
    const FoldedName wrong(wrong_);
    const FoldedName name(candidate);
    const std::size_t edits = EditDistance(wrong, name);
    if (edits < least_ &&
        (IsMisspelling(wrong, name, edits) || IsShortFor(wrong_, candidate) || IsShortFor(candidate, wrong_))) {
        least_ = edits;
        nearest_ = candidate;
    }
}

TROUPE_DETAIL_ONCE std::string NearestName::Suggest() const {
    return nearest_.empty() ? std::string() : Join({" Did you mean ", Quote(nearest_), "?"});
}

} // namespace troupe::detail
