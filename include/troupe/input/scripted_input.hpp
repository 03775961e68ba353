#pragma once

/// @file
/// `ScriptedInput`, an input source for tests. Include `<troupe/input.hpp>`.

#include "../core/config.hpp"
#include "detail/plain_vector.hpp"
#include "gamepad.hpp"
#include "input_source.hpp"
#include "input_state.hpp"
#include "key.hpp"

#include <cstddef>
#include <cstdint>
#include <string>

namespace troupe {

/// A source that you fill beforehand, as a test does. It also serves as a queue for a window's callbacks. What you tell
/// it arrives at the next poll, in order, or later if you `Wait`. Each change follows the rules of `InputState`, and
/// returns this object, so that calls chain.
///
/// ```cpp
/// ScriptedInput script;
/// script.Press(Key::W).Wait(3).Release(Key::W).Tap(MouseButton::Left);
/// while (!script.IsFinished()) {
///     Input::Poll(script);
///     scene.Update(1.0F / 60);
/// }
/// ```
class ScriptedInput final : public InputSource {
public:
    /// Presses a key.
    ScriptedInput& Press(Key key);

    /// Presses a mouse button.
    ScriptedInput& Press(MouseButton button);

    /// Presses a pad's button. For a stick's direction or a trigger, use `MoveGamepadAxis`.
    ScriptedInput& Press(GamepadButton button, int pad = 0);

    /// Releases a key.
    ScriptedInput& Release(Key key);

    /// Releases a mouse button.
    ScriptedInput& Release(MouseButton button);

    /// Releases a pad's button.
    ScriptedInput& Release(GamepadButton button, int pad = 0);

    /// Presses and releases a key in one frame, which gives both edges.
    ScriptedInput& Tap(Key key);

    /// Presses and releases a mouse button in one frame.
    ScriptedInput& Tap(MouseButton button);

    /// Presses and releases a pad's button in one frame.
    ScriptedInput& Tap(GamepadButton button, int pad = 0);

    /// Moves the mouse to a position.
    ScriptedInput& MoveMouse(float x, float y);

    /// Puts the mouse at a position, which adds nothing to its delta.
    ScriptedInput& PlaceMouse(float x, float y);

    /// Turns the wheel by some notches. Right, and away from the user, are positive.
    ScriptedInput& Scroll(float x, float y);

    /// Types UTF-8 text, without pressing any key.
    ScriptedInput& TypeText(std::string text);

    /// Gives the window the focus, or takes it away.
    ScriptedInput& SetFocused(bool focused);

    /// Plugs a pad in.
    ScriptedInput& ConnectGamepad(int pad);

    /// Unplugs a pad.
    ScriptedInput& DisconnectGamepad(int pad);

    /// Moves an axis to a raw position, before the dead zone.
    ScriptedInput& MoveGamepadAxis(GamepadAxis axis, float value, int pad = 0);

    /// Makes what follows arrive this many polls later.
    ScriptedInput& Wait(std::size_t frames = 1) noexcept {
        writeFrame_ += frames;
        return *this;
    }

    /// Returns whether every change has arrived and every wait has passed. You may add more afterwards.
    [[nodiscard]] bool IsFinished() const noexcept { return steps_.empty() && writeFrame_ == pollFrame_; }

    /// Tells `state` of the changes that are due. `Input::Poll` calls it.
    void Poll(InputState& state) override { Play(state); }

private:
    enum class Kind : std::uint8_t {
        // clang-format off
        PressKey, PressMouse, PressPad, ReleaseKey, ReleaseMouse, ReleasePad,
        MoveMouse, PlaceMouse, Scroll, Type, Focus, Connect, Disconnect, MoveAxis,
        // clang-format on
    };

    /// One call to make on the state.
    struct Step {
        std::size_t frame;
        Kind kind;
        int code; ///< A key, a button or an axis; or whether there is focus.
        int pad;
        InputVector value;
        std::size_t textStart;
        std::size_t textSize;
    };

    /// The body of `Poll`. If that were defined outside the class, g++ would emit it and all it calls in every file.
    void Play(InputState& state);

    ScriptedInput& Add(Kind kind, int code, int pad = 0, InputVector value = {});
    void Run(const Step& step, InputState& state) const;

    detail::PlainVector<Step> steps_;
    std::string text_; ///< All that the steps type.
    std::size_t next_ = 0;
    std::size_t writeFrame_ = 0;
    std::size_t pollFrame_ = 0;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/scripted_input.ipp"
#endif
