#pragma once

/// @file
/// GLFW's keys and mouse buttons as troupe's. Include `<troupe/glfw.hpp>`.

#include "../input/detail/key_runs.hpp"
#include "../input/key.hpp"
#include "detail/glfw_api.hpp"

#include <optional>

#ifndef TROUPE_DETAIL_GLFW_REFUSED

namespace troupe {

/// Returns the key for a `GLFW_KEY_` token, or `Key::Unknown` if troupe has none.
[[nodiscard]] constexpr Key KeyFromGlfw(int key) noexcept {
    switch (key) {
    case GLFW_KEY_SPACE: return Key::Space;
    case GLFW_KEY_ENTER: return Key::Enter;
    case GLFW_KEY_ESCAPE: return Key::Escape;
    case GLFW_KEY_TAB: return Key::Tab;
    case GLFW_KEY_BACKSPACE: return Key::Backspace;
    case GLFW_KEY_INSERT: return Key::Insert;
    case GLFW_KEY_DELETE: return Key::Delete;
    case GLFW_KEY_HOME: return Key::Home;
    case GLFW_KEY_END: return Key::End;
    case GLFW_KEY_PAGE_UP: return Key::PageUp;
    case GLFW_KEY_PAGE_DOWN: return Key::PageDown;
    case GLFW_KEY_LEFT: return Key::Left;
    case GLFW_KEY_RIGHT: return Key::Right;
    case GLFW_KEY_UP: return Key::Up;
    case GLFW_KEY_DOWN: return Key::Down;
    case GLFW_KEY_MINUS: return Key::Minus;
    case GLFW_KEY_EQUAL: return Key::Equal;
    case GLFW_KEY_LEFT_BRACKET: return Key::LeftBracket;
    case GLFW_KEY_RIGHT_BRACKET: return Key::RightBracket;
    case GLFW_KEY_BACKSLASH: return Key::Backslash;
    case GLFW_KEY_SEMICOLON: return Key::Semicolon;
    case GLFW_KEY_APOSTROPHE: return Key::Apostrophe;
    case GLFW_KEY_GRAVE_ACCENT: return Key::Grave;
    case GLFW_KEY_COMMA: return Key::Comma;
    case GLFW_KEY_PERIOD: return Key::Period;
    case GLFW_KEY_SLASH: return Key::Slash;
    case GLFW_KEY_WORLD_1:
    case GLFW_KEY_WORLD_2: return Key::IntlBackslash;
    case GLFW_KEY_LEFT_SHIFT: return Key::LeftShift;
    case GLFW_KEY_RIGHT_SHIFT: return Key::RightShift;
    case GLFW_KEY_LEFT_CONTROL: return Key::LeftControl;
    case GLFW_KEY_RIGHT_CONTROL: return Key::RightControl;
    case GLFW_KEY_LEFT_ALT: return Key::LeftAlt;
    case GLFW_KEY_RIGHT_ALT: return Key::RightAlt;
    case GLFW_KEY_LEFT_SUPER: return Key::LeftSuper;
    case GLFW_KEY_RIGHT_SUPER: return Key::RightSuper;
    case GLFW_KEY_MENU: return Key::Menu;
    case GLFW_KEY_CAPS_LOCK: return Key::CapsLock;
    case GLFW_KEY_NUM_LOCK: return Key::NumLock;
    case GLFW_KEY_SCROLL_LOCK: return Key::ScrollLock;
    case GLFW_KEY_PRINT_SCREEN: return Key::PrintScreen;
    case GLFW_KEY_PAUSE: return Key::Pause;
    case GLFW_KEY_KP_DECIMAL: return Key::KeypadDecimal;
    case GLFW_KEY_KP_DIVIDE: return Key::KeypadDivide;
    case GLFW_KEY_KP_MULTIPLY: return Key::KeypadMultiply;
    case GLFW_KEY_KP_SUBTRACT: return Key::KeypadSubtract;
    case GLFW_KEY_KP_ADD: return Key::KeypadAdd;
    case GLFW_KEY_KP_ENTER: return Key::KeypadEnter;
    case GLFW_KEY_KP_EQUAL: return Key::KeypadEqual;
    default:
        return detail::KeyInRuns(key, {{GLFW_KEY_A, GLFW_KEY_Z, Key::A},
                                       {GLFW_KEY_0, GLFW_KEY_9, Key::Digit0},
                                       {GLFW_KEY_F1, GLFW_KEY_F24, Key::F1},
                                       {GLFW_KEY_KP_0, GLFW_KEY_KP_9, Key::Keypad0}});
    }
}

/// Returns the button for a `GLFW_MOUSE_BUTTON_` token, or nothing for one beyond the fifth.
[[nodiscard]] constexpr std::optional<MouseButton> MouseButtonFromGlfw(int button) noexcept {
    return button >= GLFW_MOUSE_BUTTON_1 && button <= GLFW_MOUSE_BUTTON_5
               ? std::optional(static_cast<MouseButton>(button))
               : std::nullopt;
}

} // namespace troupe

#endif
