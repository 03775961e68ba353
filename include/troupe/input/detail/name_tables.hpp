#pragma once

#include "../../core/detail/text.hpp"
#include "button_code.hpp"

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

namespace troupe::detail {

// Files store these names, so they never change. As `std::string_view`s, each file would count their letters.
// clang-format off
inline constexpr const char* KeyNames[] = {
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
inline constexpr const char* GamepadButtonNames[] = {
    "South", "East", "West", "North", "Back", "Guide", "Start", "LeftStick", "RightStick", "LeftShoulder",
    "RightShoulder", "DpadUp", "DpadDown", "DpadLeft", "DpadRight", "LeftStickRight", "LeftStickLeft", "LeftStickUp",
    "LeftStickDown", "RightStickRight", "RightStickLeft", "RightStickUp", "RightStickDown", "LeftTrigger",
    "RightTrigger",
};
inline constexpr const char* GamepadAxisNames[PadAxisCount] = {
    "LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger",
};
// clang-format on
static_assert(sizeof GamepadButtonNames == PadButtonCount * sizeof(const char*));
static_assert(sizeof KeyNames == KeyCount * sizeof(const char*));

inline constexpr const char* MouseButtonNames[MouseButtonCount] = {"Left", "Right", "Middle", "Back", "Forward"};
inline constexpr const char* InputDirectionNames[] = {"Right", "Left", "Up", "Down"};

template <class Enum, std::size_t Size>
constexpr std::string_view NameOf(const char* const (&names)[Size], Enum value) noexcept {
    const auto number = static_cast<std::size_t>(value);
    return number < Size ? names[number] : "Unknown";
}

/// `EqualIgnoringCase`, without first finding the length of `known`.
constexpr bool Spells(std::string_view name, const char* known) noexcept {
    for (const char c : name) {
        if (*known == 0 || ToLower(*known) != ToLower(c)) {
            return false;
        }
        ++known;
    }
    return *known == 0;
}

/// Ignores letter case. Gives the number of names for one that is not there, and for "Unknown".
template <class Names>
constexpr std::size_t PlaceOfName(const Names& names, std::string_view name) noexcept {
    std::size_t i = 0;
    while (i < std::size(names) && (!Spells(name, names[i]) || Spells(name, "Unknown"))) {
        ++i;
    }
    return i;
}

template <class Enum, class Names>
constexpr std::optional<Enum> ValueNamed(const Names& names, std::string_view name) noexcept {
    const std::size_t place = PlaceOfName(names, name);
    return place < std::size(names) ? std::optional<Enum>(std::in_place, static_cast<Enum>(place))
                                    : std::optional<Enum>();
}

} // namespace troupe::detail
