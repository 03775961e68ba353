#pragma once

#include "config.hpp"

#include <type_traits>

namespace troupe {

/// The length of a frame or a tick. Converts to and from seconds.
class Timestep {
public:
    constexpr Timestep() noexcept = default;

    template <class Seconds>
        requires std::is_arithmetic_v<Seconds>
    constexpr Timestep(Seconds seconds) noexcept : seconds_(static_cast<float>(seconds)) {}

    TROUPE_DETAIL_INLINE constexpr operator float() const noexcept { return seconds_; }

    [[nodiscard]] TROUPE_DETAIL_INLINE constexpr float GetSeconds() const noexcept { return seconds_; }
    [[nodiscard]] constexpr float GetMilliseconds() const noexcept { return seconds_ * 1000.0F; }

private:
    float seconds_ = 0;
};

} // namespace troupe
