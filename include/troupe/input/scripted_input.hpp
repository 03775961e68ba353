#pragma once

#include "../core/detail/function.hpp"
#include "input_source.hpp"
#include "input_state.hpp"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace troupe {

/// A source for tests, and a queue for a window's callbacks. What you tell it arrives at the next poll, or after the
/// frames that you `Wait`.
class ScriptedInput final : public InputSource {
public:
    ScriptedInput& Press(Key key) { return Add(&InputState::PressKey, key); }
    ScriptedInput& Press(MouseButton button) { return Add(&InputState::PressMouseButton, button); }
    ScriptedInput& Press(GamepadButton button, int pad = 0) {
        return Add(&InputState::PressGamepadButton, button, pad);
    }

    ScriptedInput& Release(Key key) { return Add(&InputState::ReleaseKey, key); }
    ScriptedInput& Release(MouseButton button) { return Add(&InputState::ReleaseMouseButton, button); }
    ScriptedInput& Release(GamepadButton button, int pad = 0) {
        return Add(&InputState::ReleaseGamepadButton, button, pad);
    }

    /// A press and a release in one frame.
    ScriptedInput& Tap(Key key) { return Press(key).Release(key); }
    ScriptedInput& Tap(MouseButton button) { return Press(button).Release(button); }
    ScriptedInput& Tap(GamepadButton button, int pad = 0) { return Press(button, pad).Release(button, pad); }

    ScriptedInput& MoveMouse(float x, float y) { return Add(&InputState::MoveMouse, x, y); }
    ScriptedInput& Scroll(float x, float y) { return Add(&InputState::Scroll, x, y); }
    ScriptedInput& TypeText(std::string text) { return Add(&InputState::TypeText, std::move(text)); }
    ScriptedInput& SetFocused(bool focused) { return Add(&InputState::SetFocused, focused); }
    ScriptedInput& ConnectGamepad(int pad) { return Add(&InputState::ConnectGamepad, pad); }
    ScriptedInput& DisconnectGamepad(int pad) { return Add(&InputState::DisconnectGamepad, pad); }
    ScriptedInput& MoveGamepadAxis(GamepadAxis axis, float value, int pad = 0) {
        return Add(&InputState::MoveGamepadAxis, axis, value, pad);
    }

    /// What follows arrives this many polls later.
    ScriptedInput& Wait(std::size_t frames = 1) noexcept {
        writeFrame_ += frames;
        return *this;
    }

    /// Whether every change has arrived and every wait has passed.
    [[nodiscard]] bool IsFinished() const noexcept { return steps_.empty() && writeFrame_ == pollFrame_; }

    void Poll(InputState& state) override {
        while (next_ < steps_.size() && steps_[next_].frame <= pollFrame_) {
            steps_[next_++].run(state);
        }
        if (next_ == steps_.size()) {
            steps_.clear();
            next_ = 0;
        }
        writeFrame_ = detail::Greater(writeFrame_, ++pollFrame_);
    }

private:
    struct Step {
        std::size_t frame;
        detail::Function<void(InputState&)> run;
    };

    template <class Member, class... Args>
    ScriptedInput& Add(Member member, Args... args) {
        const auto step = [member, ... args = std::move(args)](InputState& state) { (state.*member)(args...); };
        steps_.push_back({writeFrame_, detail::Function<void(InputState&)>(step)});
        return *this;
    }

    std::vector<Step> steps_;
    std::size_t next_ = 0;
    std::size_t writeFrame_ = 0;
    std::size_t pollFrame_ = 0;
};

} // namespace troupe
