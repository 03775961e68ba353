#pragma once

#include "../config.hpp"

#include <cstdint>
#include <string>
#include <string_view>

// Single characters, to and from UTF-8.
namespace troupe::detail {

inline constexpr std::uint32_t ReplacementCharacter = 0xFFFD;

constexpr bool IsUnicodeScalar(std::uint32_t point) noexcept {
    return point < 0xD800 || (point > 0xDFFF && point <= 0x10FFFF);
}

/// A number that is no character gives U+FFFD.
std::string EncodeUtf8(std::uint32_t point);

/// Takes one character off the front of text that is not empty. A byte that begins none gives U+FFFD.
std::uint32_t TakeUtf8(std::string_view& text);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "code_point.ipp"
#endif
