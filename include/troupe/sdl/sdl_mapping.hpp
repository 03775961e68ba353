#pragma once

/// @file
/// SDL's keys and mouse buttons as troupe's. Include `<troupe/sdl.hpp>`.

#include "../input/detail/key_runs.hpp"
#include "../input/key.hpp"
#include "detail/sdl_api.hpp"

#include <optional>

#ifndef TROUPE_DETAIL_SDL_REFUSED

namespace troupe {

/// Returns the key for an `SDL_Scancode`, or `Key::Unknown` if troupe has none.
[[nodiscard]] constexpr Key KeyFromSdl(int scancode) noexcept {
    switch (scancode) {
    case SDL_SCANCODE_SPACE: return Key::Space;
    case SDL_SCANCODE_RETURN: return Key::Enter;
    case SDL_SCANCODE_ESCAPE: return Key::Escape;
    case SDL_SCANCODE_TAB: return Key::Tab;
    case SDL_SCANCODE_BACKSPACE: return Key::Backspace;
    case SDL_SCANCODE_INSERT: return Key::Insert;
    case SDL_SCANCODE_DELETE: return Key::Delete;
    case SDL_SCANCODE_HOME: return Key::Home;
    case SDL_SCANCODE_END: return Key::End;
    case SDL_SCANCODE_PAGEUP: return Key::PageUp;
    case SDL_SCANCODE_PAGEDOWN: return Key::PageDown;
    case SDL_SCANCODE_LEFT: return Key::Left;
    case SDL_SCANCODE_RIGHT: return Key::Right;
    case SDL_SCANCODE_UP: return Key::Up;
    case SDL_SCANCODE_DOWN: return Key::Down;
    case SDL_SCANCODE_MINUS: return Key::Minus;
    case SDL_SCANCODE_EQUALS: return Key::Equal;
    case SDL_SCANCODE_LEFTBRACKET: return Key::LeftBracket;
    case SDL_SCANCODE_RIGHTBRACKET: return Key::RightBracket;
    case SDL_SCANCODE_NONUSHASH:
    case SDL_SCANCODE_BACKSLASH: return Key::Backslash;
    case SDL_SCANCODE_SEMICOLON: return Key::Semicolon;
    case SDL_SCANCODE_APOSTROPHE: return Key::Apostrophe;
    case SDL_SCANCODE_GRAVE: return Key::Grave;
    case SDL_SCANCODE_COMMA: return Key::Comma;
    case SDL_SCANCODE_PERIOD: return Key::Period;
    case SDL_SCANCODE_SLASH: return Key::Slash;
    case SDL_SCANCODE_NONUSBACKSLASH: return Key::IntlBackslash;
    case SDL_SCANCODE_LSHIFT: return Key::LeftShift;
    case SDL_SCANCODE_RSHIFT: return Key::RightShift;
    case SDL_SCANCODE_LCTRL: return Key::LeftControl;
    case SDL_SCANCODE_RCTRL: return Key::RightControl;
    case SDL_SCANCODE_LALT: return Key::LeftAlt;
    case SDL_SCANCODE_RALT: return Key::RightAlt;
    case SDL_SCANCODE_LGUI: return Key::LeftSuper;
    case SDL_SCANCODE_RGUI: return Key::RightSuper;
    case SDL_SCANCODE_MENU:
    case SDL_SCANCODE_APPLICATION: return Key::Menu;
    case SDL_SCANCODE_CAPSLOCK: return Key::CapsLock;
    case SDL_SCANCODE_NUMLOCKCLEAR: return Key::NumLock;
    case SDL_SCANCODE_SCROLLLOCK: return Key::ScrollLock;
    case SDL_SCANCODE_PRINTSCREEN: return Key::PrintScreen;
    case SDL_SCANCODE_PAUSE: return Key::Pause;
    case SDL_SCANCODE_KP_PERIOD: return Key::KeypadDecimal;
    case SDL_SCANCODE_KP_DIVIDE: return Key::KeypadDivide;
    case SDL_SCANCODE_KP_MULTIPLY: return Key::KeypadMultiply;
    case SDL_SCANCODE_KP_MINUS: return Key::KeypadSubtract;
    case SDL_SCANCODE_KP_PLUS: return Key::KeypadAdd;
    case SDL_SCANCODE_KP_ENTER: return Key::KeypadEnter;
    case SDL_SCANCODE_KP_EQUALS: return Key::KeypadEqual;
    case SDL_SCANCODE_0: return Key::Digit0;
    case SDL_SCANCODE_KP_0: return Key::Keypad0;
    default:
        return detail::KeyInRuns(scancode, {{SDL_SCANCODE_A, SDL_SCANCODE_Z, Key::A},
                                            {SDL_SCANCODE_1, SDL_SCANCODE_9, Key::Digit1},
                                            {SDL_SCANCODE_F1, SDL_SCANCODE_F12, Key::F1},
                                            {SDL_SCANCODE_F13, SDL_SCANCODE_F24, Key::F13},
                                            {SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_9, Key::Keypad1}});
    }
}

/// Returns the button for an `SDL_BUTTON_` number, or nothing for one beyond the fifth.
[[nodiscard]] constexpr std::optional<MouseButton> MouseButtonFromSdl(int button) noexcept {
    switch (button) {
    case SDL_BUTTON_LEFT: return MouseButton::Left;
    case SDL_BUTTON_MIDDLE: return MouseButton::Middle;
    case SDL_BUTTON_RIGHT: return MouseButton::Right;
    case SDL_BUTTON_X1: return MouseButton::Back;
    case SDL_BUTTON_X2: return MouseButton::Forward;
    default: return std::nullopt;
    }
}

} // namespace troupe

#endif
