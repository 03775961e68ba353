#pragma once

#include "../core/config.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/module_context.hpp"
#include "detail/input_snapshot.hpp"
#include "gamepad.hpp"
#include "input_button.hpp"
#include "input_source.hpp"
#include "input_state.hpp"
#include "key.hpp"

#include <cstdint>
#include <string_view>

namespace troupe {

namespace detail {

TROUPE_DETAIL_INLINE const InputSnapshot& CurrentSnapshot() noexcept {
    const InputSnapshot* const snapshot = CurrentThreadInput().snapshot;
    return snapshot != nullptr ? *snapshot : NoInput;
}

inline InputState& CurrentInputState() {
    ThreadInput& current = CurrentThreadInput();
    if (current.state == nullptr) {
        static thread_local struct Own {
            InputState state;
            ~Own() { ownThreadInput = ownThreadInput.state == &state ? ThreadInput{} : ownThreadInput; }
        } own; // a static scene's hooks may still ask for input after this has gone
        current.state = &own.state;
    }
    if (current.snapshot == nullptr) {
        current.snapshot = &FrameOf(*current.state).snapshot;
    }
    return *current.state;
}

} // namespace detail

/// Reads the calling thread's current `InputState`. Inside a fixed tick, "just" means since the scene's last tick.
class Input {
public:
    Input() = delete;

    /// Makes another state current for its own lifetime: a second window, a replay, a test.
    class [[nodiscard]] Scope : detail::Pinned {
    public:
        explicit Scope(InputState& state) noexcept
            : current_(detail::CurrentThreadInput(), {&detail::FrameOf(state).snapshot, &state}) {}

    private:
        detail::Override<detail::ThreadInput> current_;
    };

    /// Starts a new input frame.
    static void Poll(InputSource& source) { detail::CurrentInputState().PollFrom(source); }

    /// The current state, for its settings.
    [[nodiscard]] static InputState& GetState() { return detail::CurrentInputState(); }

    /// Whether it is held.
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsKeyPressed(Key key) noexcept {
        return detail::CurrentSnapshot().held.Has(detail::CodeOf(key));
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsKeyJustPressed(Key key) noexcept {
        return detail::CurrentSnapshot().edges.pressed.Has(detail::CodeOf(key));
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsKeyJustReleased(Key key) noexcept {
        return detail::CurrentSnapshot().edges.released.Has(detail::CodeOf(key));
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsMouseButtonPressed(MouseButton button) noexcept {
        return detail::CurrentSnapshot().held.Has(detail::CodeOf(button));
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsMouseButtonJustPressed(MouseButton button) noexcept {
        return detail::CurrentSnapshot().edges.pressed.Has(detail::CodeOf(button));
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsMouseButtonJustReleased(MouseButton button) noexcept {
        return detail::CurrentSnapshot().edges.released.Has(detail::CodeOf(button));
    }

    [[nodiscard]] static InputVector GetMousePosition() noexcept { return detail::CurrentSnapshot().mouse; }
    [[nodiscard]] static float GetMouseX() noexcept { return GetMousePosition().x; }
    [[nodiscard]] static float GetMouseY() noexcept { return GetMousePosition().y; }
    [[nodiscard]] static InputVector GetMouseDelta() noexcept { return detail::CurrentSnapshot().edges.mouseDelta; }
    [[nodiscard]] static InputVector GetScroll() noexcept { return detail::CurrentSnapshot().edges.scroll; }

    /// UTF-8, as the user's layout gives it. Good until the next poll; or the end of the fixed tick, or of
    /// `PublishInputEvents`, in which it was asked for.
    [[nodiscard]] static std::string_view GetTypedText() noexcept { return detail::CurrentSnapshot().edges.text.Get(); }

    [[nodiscard]] static bool IsFocused() noexcept {
        return !detail::CurrentSnapshot().held.Has(detail::UnfocusedCode);
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadConnected(int pad = 0) noexcept {
        return detail::CurrentSnapshot().held.Has(detail::ConnectionCode(pad));
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadJustConnected(int pad = 0) noexcept {
        return detail::CurrentSnapshot().edges.pressed.Has(detail::ConnectionCode(pad));
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadJustDisconnected(int pad = 0) noexcept {
        return detail::CurrentSnapshot().edges.released.Has(detail::ConnectionCode(pad));
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadButtonPressed(GamepadButton button, int pad = 0) noexcept {
        return detail::CurrentSnapshot().held.Has(detail::CodeOf(button, pad));
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadButtonJustPressed(GamepadButton button,
                                                                              int pad = 0) noexcept {
        return detail::CurrentSnapshot().edges.pressed.Has(detail::CodeOf(button, pad));
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool IsGamepadButtonJustReleased(GamepadButton button,
                                                                               int pad = 0) noexcept {
        return detail::CurrentSnapshot().edges.released.Has(detail::CodeOf(button, pad));
    }

    /// Zero inside the dead zone, and from there smoothly up to 1.
    [[nodiscard]] static float GetGamepadAxis(GamepadAxis axis, int pad = 0) noexcept {
        const auto number = static_cast<std::uint32_t>(axis);
        return number < detail::PadAxisCount && detail::IsPad(pad)
                   ? detail::CurrentSnapshot().axes[static_cast<std::uint32_t>(pad) * detail::PadAxisCount + number]
                   : 0;
    }

    /// No longer than 1.
    [[nodiscard]] static InputVector GetGamepadStick(GamepadStick stick, int pad = 0) noexcept {
        const bool left = stick == GamepadStick::Left;
        return {GetGamepadAxis(left ? GamepadAxis::LeftX : GamepadAxis::RightX, pad),
                GetGamepadAxis(left ? GamepadAxis::LeftY : GamepadAxis::RightY, pad)};
    }

    /// Some key or button that was just pressed, on any pad; or none. For "press the key to bind".
    [[nodiscard]] static InputButton GetJustPressedButton() noexcept {
        const detail::ButtonSet& pressed = detail::CurrentSnapshot().edges.pressed;
        for (detail::ButtonCode code = 1; code < detail::ButtonCodeCount; ++code) {
            if (pressed.Has(code) && detail::ButtonOf(code)) {
                return detail::ButtonOf(code);
            }
        }
        return {};
    }
};

} // namespace troupe
