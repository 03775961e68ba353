#pragma once

#include "../core/config.hpp"
#include "../core/module_context.hpp"
#include "../core/pinned.hpp"
#include "input_snapshot.hpp"
#include "input_source.hpp"
#include "input_state.hpp"
#include "key.hpp"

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
        current = {&InputInternals::Snapshot(own.state), &own.state};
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
            : current_(detail::CurrentThreadInput(), {&detail::InputInternals::Snapshot(state), &state}) {}

    private:
        detail::Override<detail::ThreadInput> current_;
    };

    /// Starts a new input frame.
    static void Poll(InputSource& source) {
        InputState& state = detail::CurrentInputState();
        detail::InputInternals::BeginFrame(state);
        source.Poll(state);
    }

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
};

} // namespace troupe
