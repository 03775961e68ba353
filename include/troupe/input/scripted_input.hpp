#pragma once

#include "input_change.hpp"
#include "input_source.hpp"
#include "input_state.hpp"

#include <cstddef>
#include <vector>

namespace troupe {

/// A source for tests. What you tell it arrives at the next poll, or after the frames that you `Wait`.
class ScriptedInput final : public InputSource {
public:
    ScriptedInput& Press(Key key) { return Add({Kind::Press, detail::CodeOf(key), {}}); }
    ScriptedInput& Press(MouseButton button) { return Add({Kind::Press, detail::CodeOf(button), {}}); }
    ScriptedInput& Release(Key key) { return Add({Kind::Release, detail::CodeOf(key), {}}); }
    ScriptedInput& Release(MouseButton button) { return Add({Kind::Release, detail::CodeOf(button), {}}); }

    /// A press and a release in one frame.
    ScriptedInput& Tap(Key key) { return Press(key).Release(key); }
    ScriptedInput& Tap(MouseButton button) { return Press(button).Release(button); }

    ScriptedInput& MoveMouse(float x, float y) { return Add({Kind::Move, 0, {x, y}}); }
    ScriptedInput& Scroll(float x, float y) { return Add({Kind::Scroll, 0, {x, y}}); }

    /// What follows arrives this many polls later.
    ScriptedInput& Wait(std::size_t frames = 1) noexcept {
        writeFrame_ += frames;
        return *this;
    }

    /// Whether every change has arrived and every wait has passed.
    [[nodiscard]] bool IsFinished() const noexcept { return next_ == steps_.size() && writeFrame_ == pollFrame_; }

    void Poll(InputState& state) override {
        for (; next_ < steps_.size() && steps_[next_].frame == pollFrame_; ++next_) {
            detail::InputInternals::Apply(state, steps_[next_].change);
        }
        ++pollFrame_;
        writeFrame_ = writeFrame_ < pollFrame_ ? pollFrame_ : writeFrame_;
    }

private:
    using Kind = detail::InputChange::Kind;

    struct Step {
        std::size_t frame;
        detail::InputChange change;
    };

    ScriptedInput& Add(const detail::InputChange& change) {
        steps_.push_back({writeFrame_, change});
        return *this;
    }

    std::vector<Step> steps_;
    std::size_t next_ = 0;
    std::size_t writeFrame_ = 0;
    std::size_t pollFrame_ = 0;
};

} // namespace troupe
