#pragma once

#include "code_point.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::detail {

TROUPE_DETAIL_ONCE std::string EncodeUtf8(std::uint32_t point) {
    point = IsUnicodeScalar(point) ? point : ReplacementCharacter;
    const std::uint32_t trailing = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    const std::uint32_t mark = trailing == 0 ? 0 : 0xFF80U >> trailing;
    std::string bytes(1, static_cast<char>(mark | point >> (6 * trailing)));
    for (std::uint32_t left = trailing; left != 0; --left) {
        bytes += static_cast<char>(0x80U | (point >> (6 * (left - 1)) & 0x3FU));
    }
    return bytes;
}

TROUPE_DETAIL_ONCE std::uint32_t TakeUtf8(std::string_view& text) {
    const std::uint32_t first = static_cast<unsigned char>(text[0]);
    const std::size_t length = first < 0x80 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    std::uint32_t point = length == 1 ? first : first & (0x7FU >> length);
    for (std::size_t i = 1; i < length && i < text.size(); ++i) {
        point = point << 6U | (static_cast<unsigned char>(text[i]) & 0x3FU);
    }
    // Only a well-formed sequence encodes back to itself.
    const bool valid = EncodeUtf8(point) == text.substr(0, length);
    text.remove_prefix(valid ? length : 1);
    return valid ? point : ReplacementCharacter;
}

} // namespace troupe::detail
