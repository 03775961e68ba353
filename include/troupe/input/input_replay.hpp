#pragma once

#include "../core/timestep.hpp"
#include "input_recording.hpp"
#include "input_source.hpp"
#include "input_state.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe {

/// Plays a recording, one frame for each poll. Polled past its end, or followed by another source, it lets go of
/// everything.
class InputReplay final : public InputSource {
public:
    explicit InputReplay(InputRecording recording) noexcept : data_(std::move(recording.data_)) {}

    /// Whether every frame has been polled.
    [[nodiscard]] bool IsFinished() const noexcept { return next_ == data_.frames.size(); }

    /// That of the frame last polled. Give it to the scene.
    [[nodiscard]] Timestep GetTimestep() const noexcept { return dt_; }

    void Poll(InputState& state) override {
        detail::InputFrame& frame = detail::TakeForReplay(state);
        if (IsFinished()) {
            frame.LetGo();
            return;
        }
        if (next_ == 0 && repeat_ == 0) {
            // Whatever the state held before, begin where the recording did, with no edge.
            static_cast<detail::InputLevels&>(frame.snapshot) = {};
            ApplyUpTo(frame, data_.preludeEnd);
            frame.BeginAfresh();
        }
        const detail::RecordingData::Frames& frames = data_.frames[next_];
        ApplyUpTo(frame, frames.changesEnd);
        dt_ = frames.seconds;
        if (++repeat_ == frames.count) {
            repeat_ = 0;
            ++next_;
        }
    }

private:
    void ApplyUpTo(detail::InputFrame& frame, std::size_t end) {
        for (; nextChange_ < end; ++nextChange_) {
            frame.Apply(data_.changes[nextChange_]);
        }
    }

    detail::RecordingData data_;
    std::size_t next_ = 0;
    std::size_t nextChange_ = 0;
    std::uint32_t repeat_ = 0;
    Timestep dt_;
};

} // namespace troupe
