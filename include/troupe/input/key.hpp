#pragma once

#include <cstdint>

namespace troupe {

/// A physical key, named for what it bears on a US keyboard: `Key::W` is above `Key::S` on every layout.
/// `IntlBackslash` is the extra key beside the left Shift on ISO keyboards.
enum class Key : std::int32_t {
    Unknown,
    // clang-format off
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit0, Digit1, Digit2, Digit3,
    Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14,
    F15, F16, F17, F18, F19, F20, F21, F22, F23, F24, Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home,
    End, PageUp, PageDown, Left, Right, Up, Down, Minus, Equal, LeftBracket, RightBracket, Backslash, Semicolon,
    Apostrophe, Grave, Comma, Period, Slash, IntlBackslash, LeftShift, RightShift, LeftControl, RightControl,
    LeftAlt, RightAlt, LeftSuper, RightSuper, Menu, CapsLock, NumLock, ScrollLock, PrintScreen, Pause, Keypad0,
    Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9, KeypadDecimal, KeypadDivide,
    KeypadMultiply, KeypadSubtract, KeypadAdd, KeypadEnter, KeypadEqual,
    // clang-format on
};

enum class MouseButton : std::int32_t { Left, Right, Middle, Back, Forward };

/// A position, or a movement, of the mouse, its wheel or a stick.
struct InputVector {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(InputVector, InputVector) noexcept = default;
};

namespace detail {

inline constexpr std::uint32_t KeyCount = static_cast<std::uint32_t>(Key::KeypadEqual) + 1;
inline constexpr std::uint32_t MouseButtonCount = static_cast<std::uint32_t>(MouseButton::Forward) + 1;

} // namespace detail
} // namespace troupe
