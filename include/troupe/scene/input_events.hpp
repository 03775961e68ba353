#pragma once

/// @file
/// Input as events, and `PublishInputEvents`, which sends them. Include <troupe/input_events.hpp>.

#include "../core/config.hpp"
#include "../events/event_channel.hpp"
#include "../input/input.hpp"

#include <string>

namespace troupe {

/// A key went down or came up. A key that is held does not repeat.
struct KeyEvent {
    Key key;      ///< The key that changed.
    bool pressed; ///< True if it went down, and false if it came up.
};

/// A mouse button went down or came up.
struct MouseButtonEvent {
    MouseButton button; ///< The button that changed.
    bool pressed;       ///< True if it went down, and false if it came up.
};

/// The mouse moved.
struct MouseMoveEvent {
    InputVector position; ///< Where it is, as `Input::GetMousePosition` gives it.
    InputVector delta; ///< How far it moved. This is zero for the first position that is known, and if it was placed.
};

/// The wheel turned, or a touchpad scrolled.
struct ScrollEvent {
    InputVector amount; ///< How far, sideways in `x` and up or down in `y`.
};

/// A character was typed.
struct TextEvent {
    std::string text; ///< The one character, as UTF-8.
};

/// The window gained or lost the focus.
struct FocusEvent {
    bool focused; ///< True if it gained the focus.
};

/// A gamepad's button went down or came up.
struct GamepadButtonEvent {
    int pad;              ///< The pad's number, from 0.
    GamepadButton button; ///< The button that changed.
    bool pressed;         ///< True if it went down, and false if it came up.
};

/// A gamepad was plugged in or unplugged.
struct GamepadConnectionEvent {
    int pad;        ///< The pad's number, from 0.
    bool connected; ///< True if it was plugged in.
};

/// Publishes on `events` what happened in the current input frame, in the order that it happened. Call it once after
/// each `Input::Poll`. In a listener, `Input` says what was held, and where the mouse was, at the moment of that event.
///
/// ```cpp
/// Input::Poll(source);
/// PublishInputEvents(scene.GetEvents());
/// ```
void PublishInputEvents(EventChannel& events);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/input_events.ipp"
#endif
