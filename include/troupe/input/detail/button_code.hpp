#pragma once

#include "../../core/config.hpp"
#include "../gamepad.hpp"
#include "../key.hpp"

#include <cstdint>

// The numbers of keys, buttons and axes.
namespace troupe::detail {

inline constexpr std::uint32_t KeyCount = static_cast<std::uint32_t>(Key::KeypadEqual) + 1;
inline constexpr std::uint32_t MouseButtonCount = static_cast<std::uint32_t>(MouseButton::Forward) + 1;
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

/// All that is either on or off shares one range of codes: keys, buttons, a pad's presence, the loss of focus.
/// Zero stands for anything unknown, and is never on.
using ButtonCode = std::uint32_t;

inline constexpr ButtonCode FirstMouseCode = KeyCount;
inline constexpr ButtonCode UnfocusedCode = FirstMouseCode + MouseButtonCount;
inline constexpr ButtonCode FirstConnectionCode = UnfocusedCode + 1;
inline constexpr ButtonCode FirstPadCode = FirstConnectionCode + PadCount;
inline constexpr ButtonCode ButtonCodeCount = FirstPadCode + PadCount * PadButtonCount;

TROUPE_DETAIL_INLINE constexpr bool IsPad(int pad) noexcept {
    return static_cast<std::uint32_t>(pad) < PadCount;
}

TROUPE_DETAIL_INLINE constexpr ButtonCode CodeOf(Key key) noexcept {
    return static_cast<ButtonCode>(key) < KeyCount ? static_cast<ButtonCode>(key) : 0;
}

TROUPE_DETAIL_INLINE constexpr ButtonCode CodeOf(MouseButton button) noexcept {
    return static_cast<ButtonCode>(button) < MouseButtonCount ? FirstMouseCode + static_cast<ButtonCode>(button) : 0;
}

TROUPE_DETAIL_INLINE constexpr ButtonCode CodeOf(GamepadButton button, int pad) noexcept {
    const auto number = static_cast<ButtonCode>(button);
    return number < PadButtonCount && IsPad(pad) ? FirstPadCode + static_cast<ButtonCode>(pad) * PadButtonCount + number
                                                 : 0;
}

TROUPE_DETAIL_INLINE constexpr ButtonCode ConnectionCode(int pad) noexcept {
    return IsPad(pad) ? FirstConnectionCode + static_cast<ButtonCode>(pad) : 0;
}

/// For a code from `FirstPadCode` on.
constexpr int PadOf(ButtonCode code) noexcept {
    return static_cast<int>((code - FirstPadCode) / PadButtonCount);
}

constexpr std::uint32_t PadButtonOf(ButtonCode code) noexcept {
    return (code - FirstPadCode) % PadButtonCount;
}

} // namespace troupe::detail
