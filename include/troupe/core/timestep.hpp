/// @file
/// `Timestep`, a length of game time. Include `<troupe/core.hpp>`.
#pragma once

#include "config.hpp"

#include <type_traits>

namespace troupe {

/// The length of a frame or a tick. It converts to and from a `float` of seconds, so `x += speed * dt` works.
class Timestep {
public:
    /// Makes a step of no time.
    constexpr Timestep() noexcept = default;

    /// Makes a step from a number of seconds, of any arithmetic type.
    template <class Seconds>
        requires std::is_arithmetic_v<Seconds>
    constexpr Timestep(Seconds seconds) noexcept : seconds_(static_cast<float>(seconds)) {}

    /// Converts to seconds.
    TROUPE_DETAIL_INLINE constexpr operator float() const noexcept { return seconds_; }

    /// Returns the length in seconds.
    [[nodiscard]] TROUPE_DETAIL_INLINE constexpr float GetSeconds() const noexcept { return seconds_; }

    /// Returns the length in milliseconds.
    [[nodiscard]] constexpr float GetMilliseconds() const noexcept { return seconds_ * 1000.0F; }

private:
    float seconds_ = 0;
};

} // namespace troupe
