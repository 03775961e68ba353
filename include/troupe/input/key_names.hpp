#pragma once

#include "../core/detail/text.hpp"
#include "gamepad.hpp"
#include "key.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace troupe {

namespace detail {

// Files store these names, so they never change.
// clang-format off
inline constexpr std::string_view KeyNames[] = {
    "Unknown", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T",
    "U", "V", "W", "X", "Y", "Z", "Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7",
    "Digit8", "Digit9", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "F13", "F14",
    "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24", "Space", "Enter", "Escape", "Tab",
    "Backspace", "Insert", "Delete", "Home", "End", "PageUp", "PageDown", "Left", "Right", "Up", "Down", "Minus",
    "Equal", "LeftBracket", "RightBracket", "Backslash", "Semicolon", "Apostrophe", "Grave", "Comma", "Period",
    "Slash", "IntlBackslash", "LeftShift", "RightShift", "LeftControl", "RightControl", "LeftAlt", "RightAlt",
    "LeftSuper", "RightSuper", "Menu", "CapsLock", "NumLock", "ScrollLock", "PrintScreen", "Pause", "Keypad0",
    "Keypad1", "Keypad2", "Keypad3", "Keypad4", "Keypad5", "Keypad6", "Keypad7", "Keypad8", "Keypad9",
    "KeypadDecimal", "KeypadDivide", "KeypadMultiply", "KeypadSubtract", "KeypadAdd", "KeypadEnter", "KeypadEqual",
};
inline constexpr std::string_view GamepadButtonNames[] = {
    "South", "East", "West", "North", "Back", "Guide", "Start", "LeftStick", "RightStick", "LeftShoulder",
    "RightShoulder", "DpadUp", "DpadDown", "DpadLeft", "DpadRight", "LeftStickRight", "LeftStickLeft", "LeftStickUp",
    "LeftStickDown", "RightStickRight", "RightStickLeft", "RightStickUp", "RightStickDown", "LeftTrigger",
    "RightTrigger",
};
inline constexpr std::string_view GamepadAxisNames[PadAxisCount] = {
    "LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger",
};
// clang-format on
static_assert(sizeof GamepadButtonNames == PadButtonCount * sizeof(std::string_view));
static_assert(sizeof KeyNames == KeyCount * sizeof(std::string_view));

inline constexpr std::string_view MouseButtonNames[MouseButtonCount] = {"Left", "Right", "Middle", "Back", "Forward"};

template <class Enum>
constexpr std::string_view NameOf(std::span<const std::string_view> names, Enum value) noexcept {
    const auto number = static_cast<std::size_t>(value);
    return number < names.size() ? names[number] : "Unknown";
}

template <class Enum>
constexpr std::optional<Enum> ValueNamed(std::span<const std::string_view> names, std::string_view name) noexcept {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (EqualIgnoringCase(names[i], name) && names[i] != "Unknown") {
            return static_cast<Enum>(i);
        }
    }
    return std::nullopt;
}

} // namespace detail

/// The enumerator's own spelling.
[[nodiscard]] constexpr std::string_view GetKeyName(Key key) noexcept {
    return detail::NameOf(detail::KeyNames, key);
}

[[nodiscard]] constexpr std::string_view GetMouseButtonName(MouseButton button) noexcept {
    return detail::NameOf(detail::MouseButtonNames, button);
}

[[nodiscard]] constexpr std::string_view GetGamepadButtonName(GamepadButton button) noexcept {
    return detail::NameOf(detail::GamepadButtonNames, button);
}

/// Letter case does not matter.
[[nodiscard]] constexpr std::optional<Key> KeyFromName(std::string_view name) noexcept {
    return detail::ValueNamed<Key>(detail::KeyNames, name);
}

[[nodiscard]] constexpr std::optional<MouseButton> MouseButtonFromName(std::string_view name) noexcept {
    return detail::ValueNamed<MouseButton>(detail::MouseButtonNames, name);
}

[[nodiscard]] constexpr std::optional<GamepadButton> GamepadButtonFromName(std::string_view name) noexcept {
    return detail::ValueNamed<GamepadButton>(detail::GamepadButtonNames, name);
}

} // namespace troupe
