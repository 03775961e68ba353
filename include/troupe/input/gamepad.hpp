#pragma once

#include <cstdint>

namespace troupe {

/// Pads are numbered from 0. A back end gives a new one the lowest free number.
inline constexpr int MaxGamepads = 8;

/// Named by position: `South` is A on an Xbox pad, and the cross on a PlayStation one.
enum class GamepadButton : std::int32_t {
    // clang-format off
    South, East, West, North, Back, Guide, Start, LeftStick, RightStick, LeftShoulder, RightShoulder,
    DpadUp, DpadDown, DpadLeft, DpadRight,
    // These follow the axes: pressed from half way, released again below 0.4.
    LeftStickRight, LeftStickLeft, LeftStickUp, LeftStickDown,
    RightStickRight, RightStickLeft, RightStickUp, RightStickDown, LeftTrigger, RightTrigger,
    // clang-format on
};

/// Sticks run from -1 to 1, with right and up positive. Triggers run from 0 to 1.
enum class GamepadAxis : std::int32_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };

enum class GamepadStick : std::int32_t { Left, Right };

namespace detail {

inline constexpr std::uint32_t PadCount = MaxGamepads;
inline constexpr std::uint32_t RealPadButtonCount = static_cast<std::uint32_t>(GamepadButton::LeftStickRight);
inline constexpr std::uint32_t PadButtonCount = static_cast<std::uint32_t>(GamepadButton::RightTrigger) + 1;
inline constexpr std::uint32_t PadAxisCount = static_cast<std::uint32_t>(GamepadAxis::RightTrigger) + 1;
inline constexpr std::uint32_t StickAxisCount = 4;

/// One direction of one axis.
struct HalfAxis {
    std::uint32_t axis;
    float sign;
};

/// What a button from `LeftStickRight` on follows.
constexpr HalfAxis HalfAxisOf(std::uint32_t button) noexcept {
    const std::uint32_t n = button - RealPadButtonCount;
    return n < 2 * StickAxisCount ? HalfAxis{n / 2, n % 2 == 0 ? 1.0F : -1.0F} : HalfAxis{n - StickAxisCount, 1};
}

} // namespace detail
} // namespace troupe
