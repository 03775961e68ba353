#pragma once

#include "../core/config.hpp"
#include "key.hpp"

#include <cstdint>

namespace troupe::detail {

/// Keys and buttons share one range of codes. Zero stands for any unknown one, and is never held.
using ButtonCode = std::uint32_t;

inline constexpr ButtonCode FirstMouseCode = KeyCount;
inline constexpr ButtonCode ButtonCodeCount = FirstMouseCode + MouseButtonCount;

TROUPE_DETAIL_INLINE constexpr ButtonCode CodeOf(Key key) noexcept {
    return static_cast<ButtonCode>(key) < KeyCount ? static_cast<ButtonCode>(key) : 0;
}

TROUPE_DETAIL_INLINE constexpr ButtonCode CodeOf(MouseButton button) noexcept {
    return static_cast<ButtonCode>(button) < MouseButtonCount ? FirstMouseCode + static_cast<ButtonCode>(button) : 0;
}

struct ButtonSet {
    [[nodiscard]] TROUPE_DETAIL_INLINE constexpr bool Has(ButtonCode code) const noexcept {
        return (words[code / 64] >> (code % 64) & 1U) != 0;
    }

    constexpr void Set(ButtonCode code, bool on) noexcept {
        const std::uint64_t bit = std::uint64_t{1} << (code % 64);
        words[code / 64] = on ? words[code / 64] | bit : words[code / 64] & ~bit;
    }

    std::uint64_t words[(ButtonCodeCount + 63) / 64] = {};
};

/// What happened over a frame, or since the last fixed tick.
struct InputEdges {
    ButtonSet pressed;
    ButtonSet released;
    InputVector mouseDelta;
    InputVector scroll;
};

/// All that a query reads.
struct InputSnapshot {
    ButtonSet held;
    InputVector mouse;
    InputEdges edges;
};

inline constexpr InputSnapshot NoInput{};

} // namespace troupe::detail
