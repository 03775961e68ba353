#pragma once

/// @file
/// `Key`, `MouseButton` and `InputVector`. Include `<troupe/input.hpp>`.

#include <cstdint>

namespace troupe {

/// A physical key, named for what it bears on a US keyboard: `Key::W` is above `Key::S` on every layout. For the
/// characters that the user's layout gives, see `Input::GetTypedText`.
enum class Key : std::int32_t {
    Unknown, ///< A key that troupe has no name for. It is never pressed.

    // clang-format off
    /// @{
    /// A letter.
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    /// @}

    /// @{
    /// A digit in the row above the letters.
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    /// @}

    /// @{
    /// A function key.
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24,
    /// @}

    /// @{
    /// A key for editing text or moving through it.
    Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
    /// @}

    /// @{
    /// An arrow key.
    Left, Right, Up, Down,
    /// @}

    /// @{
    /// A punctuation key. `Grave` is the one to the left of `Digit1`.
    Minus, Equal, LeftBracket, RightBracket, Backslash, Semicolon, Apostrophe, Grave, Comma, Period, Slash,
    /// @}

    IntlBackslash, ///< The extra key beside the left Shift on ISO keyboards.

    /// @{
    /// A modifier. `Super` is the Windows or Command key.
    LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt, LeftSuper, RightSuper,
    /// @}

    /// @{
    /// A system or lock key. It counts as pressed while it is down, whatever the state of its lock.
    Menu, CapsLock, NumLock, ScrollLock, PrintScreen, Pause,
    /// @}

    /// @{
    /// A key of the numeric keypad.
    Keypad0, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9,
    KeypadDecimal, KeypadDivide, KeypadMultiply, KeypadSubtract, KeypadAdd, KeypadEnter, KeypadEqual,
    /// @}
    // clang-format on
};

/// A button of the mouse.
enum class MouseButton : std::int32_t {
    Left,    ///< The primary button.
    Right,   ///< The secondary button.
    Middle,  ///< The third button, which is usually the wheel.
    Back,    ///< The side button that goes back in a browser.
    Forward, ///< The side button that goes forward in a browser.
};

/// A position, or a movement, of the mouse, its wheel or a stick.
struct InputVector {
    float x = 0; ///< Right is positive.
    float y = 0; ///< Up is positive for a stick and the wheel. For the mouse, GLFW and SDL have down positive.

    /// Compares both parts exactly.
    friend constexpr bool operator==(InputVector, InputVector) noexcept = default;
};

} // namespace troupe
