#pragma once

#include <bit>
#include <cstdint>

namespace troupe::detail {

// By the bits, since games are often built with -ffast-math, under which std::isfinite is always true.

constexpr bool IsFinite(float value) noexcept {
    return (std::bit_cast<std::uint32_t>(value) >> 23U & 0xFFU) != 0xFFU;
}

constexpr bool IsFinite(double value) noexcept {
    return (std::bit_cast<std::uint64_t>(value) >> 52U & 0x7FFU) != 0x7FFU;
}

constexpr bool IsNotANumber(double value) noexcept {
    return !IsFinite(value) && std::bit_cast<std::uint64_t>(value) << 12U != 0;
}

/// Whether it is an integer that fits in 64 signed bits.
constexpr bool IsWhole(double value) noexcept {
    return IsFinite(value) && value >= -0x1p63 && value < 0x1p63 &&
           static_cast<double>(static_cast<std::int64_t>(value)) == value;
}

/// A frame's length, or zero if it is negative or not finite.
constexpr float UsableSeconds(float seconds) noexcept {
    return IsFinite(seconds) && seconds > 0 ? seconds : 0;
}

} // namespace troupe::detail
