#pragma once

#include "../../input/key.hpp"
#include "sdl_api.hpp"

#include <cstdint>
#include <optional>

// One spelling for what SDL2 and SDL3 spell differently.
namespace troupe::detail::sdl {

#if SDL_MAJOR_VERSION == 3

using Pad = SDL_Gamepad;

inline constexpr Uint32 PadSubsystem = SDL_INIT_GAMEPAD;
inline constexpr Uint32 KeyDown = SDL_EVENT_KEY_DOWN;
inline constexpr Uint32 KeyUp = SDL_EVENT_KEY_UP;
inline constexpr Uint32 Text = SDL_EVENT_TEXT_INPUT;
inline constexpr Uint32 MouseMotion = SDL_EVENT_MOUSE_MOTION;
inline constexpr Uint32 MouseDown = SDL_EVENT_MOUSE_BUTTON_DOWN;
inline constexpr Uint32 MouseUp = SDL_EVENT_MOUSE_BUTTON_UP;
inline constexpr Uint32 Wheel = SDL_EVENT_MOUSE_WHEEL;
inline constexpr Uint32 PadAdded = SDL_EVENT_GAMEPAD_ADDED;
inline constexpr Uint32 PadRemoved = SDL_EVENT_GAMEPAD_REMOVED;
inline constexpr Uint32 PadDown = SDL_EVENT_GAMEPAD_BUTTON_DOWN;
inline constexpr Uint32 PadUp = SDL_EVENT_GAMEPAD_BUTTON_UP;
inline constexpr Uint32 PadAxis = SDL_EVENT_GAMEPAD_AXIS_MOTION;

inline bool StartPads() {
    return SDL_InitSubSystem(PadSubsystem);
}
inline int Scancode(const SDL_Event& event) {
    return event.key.scancode;
}
inline InputVector WheelAmount(const SDL_Event& event) {
    return {event.wheel.x, event.wheel.y};
}
inline bool IsRelative(Uint32 window) {
    return SDL_GetWindowRelativeMouseMode(SDL_GetWindowFromID(window));
}
inline const SDL_GamepadButtonEvent& PadButtonOf(const SDL_Event& event) {
    return event.gbutton;
}
inline const SDL_GamepadAxisEvent& PadAxisOf(const SDL_Event& event) {
    return event.gaxis;
}
inline SDL_JoystickID RemovedPad(const SDL_Event& event) {
    return event.gdevice.which;
}
inline SDL_JoystickID InstanceOf(Pad* pad) {
    return SDL_GetGamepadID(pad);
}
inline Pad* FindPad(SDL_JoystickID instance) {
    return SDL_GetGamepadFromID(instance);
}
inline void ClosePad(Pad* pad) {
    SDL_CloseGamepad(pad);
}
inline bool ReadButton(Pad* pad, int button) {
    return SDL_GetGamepadButton(pad, static_cast<SDL_GamepadButton>(button));
}
inline int ReadAxis(Pad* pad, int axis) {
    return SDL_GetGamepadAxis(pad, static_cast<SDL_GamepadAxis>(axis));
}

inline std::optional<bool> FocusOf(const SDL_Event& event) {
    const bool gained = event.type == SDL_EVENT_WINDOW_FOCUS_GAINED;
    return gained || event.type == SDL_EVENT_WINDOW_FOCUS_LOST ? std::optional(gained) : std::nullopt;
}

/// Opens each pad that is plugged in, and hands it over.
template <class Take>
void OpenEachPad(Take take) {
    int count = 0;
    SDL_JoystickID* const instances = SDL_GetGamepads(&count);
    for (int i = 0; i < count; ++i) {
        take(SDL_OpenGamepad(instances[i]));
    }
    SDL_free(instances);
}

#else

using Pad = SDL_GameController;

inline constexpr Uint32 PadSubsystem = SDL_INIT_GAMECONTROLLER;
inline constexpr Uint32 KeyDown = SDL_KEYDOWN;
inline constexpr Uint32 KeyUp = SDL_KEYUP;
inline constexpr Uint32 Text = SDL_TEXTINPUT;
inline constexpr Uint32 MouseMotion = SDL_MOUSEMOTION;
inline constexpr Uint32 MouseDown = SDL_MOUSEBUTTONDOWN;
inline constexpr Uint32 MouseUp = SDL_MOUSEBUTTONUP;
inline constexpr Uint32 Wheel = SDL_MOUSEWHEEL;
inline constexpr Uint32 PadAdded = SDL_CONTROLLERDEVICEADDED;
inline constexpr Uint32 PadRemoved = SDL_CONTROLLERDEVICEREMOVED;
inline constexpr Uint32 PadDown = SDL_CONTROLLERBUTTONDOWN;
inline constexpr Uint32 PadUp = SDL_CONTROLLERBUTTONUP;
inline constexpr Uint32 PadAxis = SDL_CONTROLLERAXISMOTION;

inline bool StartPads() {
    return SDL_InitSubSystem(PadSubsystem) == 0;
}
inline int Scancode(const SDL_Event& event) {
    return event.key.keysym.scancode;
}
inline bool IsRelative(Uint32 /*window*/) {
    return SDL_GetRelativeMouseMode() == SDL_TRUE;
}
inline const SDL_ControllerButtonEvent& PadButtonOf(const SDL_Event& event) {
    return event.cbutton;
}
inline const SDL_ControllerAxisEvent& PadAxisOf(const SDL_Event& event) {
    return event.caxis;
}
inline SDL_JoystickID RemovedPad(const SDL_Event& event) {
    return event.cdevice.which;
}
inline SDL_JoystickID InstanceOf(Pad* pad) {
    return SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad));
}
inline Pad* FindPad(SDL_JoystickID instance) {
    return SDL_GameControllerFromInstanceID(instance);
}
inline void ClosePad(Pad* pad) {
    SDL_GameControllerClose(pad);
}
inline bool ReadButton(Pad* pad, int button) {
    return SDL_GameControllerGetButton(pad, static_cast<SDL_GameControllerButton>(button)) != 0;
}
inline int ReadAxis(Pad* pad, int axis) {
    return SDL_GameControllerGetAxis(pad, static_cast<SDL_GameControllerAxis>(axis));
}

inline InputVector WheelAmount(const SDL_Event& event) {
#if SDL_VERSION_ATLEAST(2, 0, 18)
    if (event.wheel.preciseX != 0 || event.wheel.preciseY != 0) {
        return {event.wheel.preciseX, event.wheel.preciseY};
    }
#endif
    return {static_cast<float>(event.wheel.x), static_cast<float>(event.wheel.y)};
}

inline std::optional<bool> FocusOf(const SDL_Event& event) {
    const int what = event.type == SDL_WINDOWEVENT ? event.window.event : 0;
    const bool gained = what == SDL_WINDOWEVENT_FOCUS_GAINED;
    return gained || what == SDL_WINDOWEVENT_FOCUS_LOST ? std::optional(gained) : std::nullopt;
}

/// Opens each pad that is plugged in, and hands it over.
template <class Take>
void OpenEachPad(Take take) {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
        if (SDL_IsGameController(index) == SDL_TRUE) {
            take(SDL_GameControllerOpen(index));
        }
    }
}

#endif

} // namespace troupe::detail::sdl
