#pragma once

/// @file
/// `Input`, which answers questions about the keyboard, the mouse and pads. Include `<troupe/input.hpp>`.

#include "../core/config.hpp"
#include "../core/detail/override.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/module_context.hpp"
#include "detail/current_input.hpp"
#include "gamepad.hpp"
#include "input_button.hpp"
#include "input_source.hpp"
#include "input_state.hpp"
#include "key.hpp"

#include <cstdint>
#include <string_view>

namespace troupe {

/// Answers questions about the calling thread's current input. Call `Poll` once a frame, and then ask from anywhere.
/// Before the first poll nothing is pressed. No query is ever misuse: an unknown key or pad reads as untouched.
///
/// ```cpp
/// Input::Poll(source);
/// if (Input::IsKeyJustPressed(Key::Space)) { Jump(); }
/// auto [x, y] = Input::GetGamepadStick(GamepadStick::Left);
/// ```
///
/// "Just" means in the current input frame, which began with the last poll. Movement, scroll and text are that frame's
/// too. Inside a scene's fixed tick all of these mean since the scene's last tick, so exactly one tick sees each press,
/// however many ticks a frame has.
class Input {
public:
    Input() = delete;

    /// Makes another `InputState` current on this thread for as long as it lives: for a second window, a replay or a
    /// test. Scopes nest.
    ///
    /// ```cpp
    /// InputState state;
    /// Input::Scope scope{state};
    /// Input::Poll(source);  // writes `state`, which queries then read
    /// ```
    class [[nodiscard]] Scope : detail::Pinned {
    public:
        /// Makes `state` current. It must outlive the scope.
        explicit Scope(InputState& state) noexcept;

    private:
        detail::Override<detail::ThreadInput> current_;
    };

    /// Starts a new input frame: forgets the last frame's edges, movement and text, and has `source` write what has
    /// happened since to the current state.
    static void Poll(InputSource& source);

    /// Returns the current state, for its settings: capture and dead zones. With no `Scope` that is the thread's own.
    [[nodiscard]] static InputState& GetState() { return detail::CurrentInputState(); }

    /// Returns whether the key is held.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsKeyPressed(Key key) noexcept {
        return detail::CurrentSnapshot().held.Has(detail::CodeOf(key));
    }

    /// Returns whether the key has just gone down, even if it has come up again. A held key's repeats do not count.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsKeyJustPressed(Key key) noexcept {
        return detail::CurrentSnapshot().edges.pressed.Has(detail::CodeOf(key));
    }

    /// Returns whether the key has just come up, even if it has gone down again.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsKeyJustReleased(Key key) noexcept {
        return detail::CurrentSnapshot().edges.released.Has(detail::CodeOf(key));
    }

    /// Returns whether the mouse button is held.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsMouseButtonPressed(MouseButton button) noexcept {
        return detail::CurrentSnapshot().held.Has(detail::CodeOf(button));
    }

    /// Returns whether the mouse button has just gone down, even if it has come up again.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsMouseButtonJustPressed(MouseButton button) noexcept {
        return detail::CurrentSnapshot().edges.pressed.Has(detail::CodeOf(button));
    }

    /// Returns whether the mouse button has just come up, even if it has gone down again.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsMouseButtonJustReleased(MouseButton button) noexcept {
        return detail::CurrentSnapshot().edges.released.Has(detail::CodeOf(button));
    }

    /// Returns the position that the source last gave, or zero before that. GLFW and SDL measure from the window's top
    /// left corner.
    [[nodiscard]] static InputVector GetMousePosition() noexcept { return detail::CurrentSnapshot().mouse; }

    /// Returns the `x` of `GetMousePosition`.
    [[nodiscard]] static float GetMouseX() noexcept { return GetMousePosition().x; }

    /// Returns the `y` of `GetMousePosition`.
    [[nodiscard]] static float GetMouseY() noexcept { return GetMousePosition().y; }

    /// Returns how far the mouse has just moved.
    [[nodiscard]] static InputVector GetMouseDelta() noexcept { return detail::CurrentSnapshot().edges.mouseDelta; }

    /// Returns how far the wheel has just turned, in notches. Right, and away from the user, are positive.
    [[nodiscard]] static InputVector GetScroll() noexcept { return detail::CurrentSnapshot().edges.scroll; }

    /// Returns the text that was just typed, as the user's layout gives it: up to 1,024 bytes of UTF-8. The view is
    /// good until the next poll. One that was taken inside a fixed tick or `PublishInputEvents` is good until that
    /// ends.
    [[nodiscard]] static std::string_view GetTypedText() noexcept { return detail::CurrentSnapshot().edges.text.Get(); }

    /// Returns whether the window has the focus. That is true until a source says otherwise.
    [[nodiscard]] static bool IsFocused() noexcept {
        return !detail::CurrentSnapshot().held.Has(detail::UnfocusedCode);
    }

    /// Returns whether the pad is plugged in. Pads are numbered from 0, and there are `MaxGamepads`.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadConnected(int pad = 0) noexcept {
        return detail::CurrentSnapshot().held.Has(detail::ConnectionCode(pad));
    }

    /// Returns whether the pad has just been plugged in.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadJustConnected(int pad = 0) noexcept {
        return detail::CurrentSnapshot().edges.pressed.Has(detail::ConnectionCode(pad));
    }

    /// Returns whether the pad has just been unplugged.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadJustDisconnected(int pad = 0) noexcept {
        return detail::CurrentSnapshot().edges.released.Has(detail::ConnectionCode(pad));
    }

    /// Returns whether the pad's button is held.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadButtonPressed(GamepadButton button, int pad = 0) noexcept {
        return detail::CurrentSnapshot().held.Has(detail::CodeOf(button, pad));
    }

    /// Returns whether the pad's button has just gone down, even if it has come up again.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadButtonJustPressed(GamepadButton button,
                                                                              int pad = 0) noexcept {
        return detail::CurrentSnapshot().edges.pressed.Has(detail::CodeOf(button, pad));
    }

    /// Returns whether the pad's button has just come up, even if it has gone down again.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadButtonJustReleased(GamepadButton button,
                                                                               int pad = 0) noexcept {
        return detail::CurrentSnapshot().edges.released.Has(detail::CodeOf(button, pad));
    }

    /// Returns a stick's axis from -1 to 1, or a trigger from 0 to 1. It is zero inside the dead zone, and rises
    /// smoothly from its edge.
    [[nodiscard]] static float GetGamepadAxis(GamepadAxis axis, int pad = 0) noexcept {
        const auto number = static_cast<std::uint32_t>(axis);
        return number < detail::PadAxisCount && detail::IsPad(pad)
                   ? detail::CurrentSnapshot().axes[static_cast<std::uint32_t>(pad) * detail::PadAxisCount + number]
                   : 0;
    }

    /// Returns both axes of a stick, with right and up positive. The vector is no longer than 1.
    [[nodiscard]] static InputVector GetGamepadStick(GamepadStick stick, int pad = 0) noexcept {
        const bool left = stick == GamepadStick::Left;
        return {GetGamepadAxis(left ? GamepadAxis::LeftX : GamepadAxis::RightX, pad),
                GetGamepadAxis(left ? GamepadAxis::LeftY : GamepadAxis::RightY, pad)};
    }

    /// Returns one of the keys and buttons that were just pressed, on any pad, or none. It is for a screen that says
    /// "press the key to bind".
    [[nodiscard]] static InputButton GetJustPressedButton() noexcept;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/input.ipp"
#endif
