#pragma once

/// @file
/// The names of a gamepad's buttons, axes and sticks. Include `<troupe/input.hpp>`.

#include <cstdint>

namespace troupe {

/// How many pads there can be. They are numbered from 0, and the GLFW and SDL sources give a new one the lowest free
/// number. A number out of range is not misuse: it names a pad that is never connected.
inline constexpr int MaxGamepads = 8;

/// A button of a pad, named by position: `South` is A on an Xbox pad, and the cross on a PlayStation one.
enum class GamepadButton : std::int32_t {
    // clang-format off
    /// @{
    /// A face button, under the right thumb.
    South, East, West, North,
    /// @}

    /// @{
    /// A button in the middle of the pad. `Back` is also called Select, and `Guide` bears the maker's logo.
    Back, Guide, Start,
    /// @}

    /// @{
    /// The click of a stick that is pushed in.
    LeftStick, RightStick,
    /// @}

    /// @{
    /// A button above a trigger.
    LeftShoulder, RightShoulder,
    /// @}

    /// @{
    /// A direction of the directional pad.
    DpadUp, DpadDown, DpadLeft, DpadRight,
    /// @}

    /// @{
    /// A stick's direction or a trigger, as a button. It is pressed from half way, and released again below 0.4.
    LeftStickRight, LeftStickLeft, LeftStickUp, LeftStickDown,
    RightStickRight, RightStickLeft, RightStickUp, RightStickDown, LeftTrigger, RightTrigger,
    /// @}
    // clang-format on
};

/// One axis of a stick, or a trigger.
enum class GamepadAxis : std::int32_t {
    LeftX,        ///< The left stick, from -1 at the left to 1 at the right.
    LeftY,        ///< The left stick, from -1 at the bottom to 1 at the top.
    RightX,       ///< The right stick, from -1 at the left to 1 at the right.
    RightY,       ///< The right stick, from -1 at the bottom to 1 at the top.
    LeftTrigger,  ///< The left trigger, from 0 at rest to 1.
    RightTrigger, ///< The right trigger, from 0 at rest to 1.
};

/// One of a pad's two sticks.
enum class GamepadStick : std::int32_t {
    Left,  ///< The stick whose axes are `LeftX` and `LeftY`.
    Right, ///< The stick whose axes are `RightX` and `RightY`.
};

} // namespace troupe
