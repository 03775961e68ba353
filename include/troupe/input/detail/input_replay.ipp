#pragma once

#include "../input_replay.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE void InputReplay::Play(InputState& state) {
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

TROUPE_DETAIL_ONCE void InputReplay::ApplyUpTo(detail::InputFrame& frame, std::size_t end) {
    for (; nextChange_ < end; ++nextChange_) {
        frame.Apply(data_.changes[nextChange_]);
    }
}

} // namespace troupe
