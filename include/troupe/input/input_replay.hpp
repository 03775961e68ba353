#pragma once

/// @file
/// `InputReplay`, the input source that plays a recording. Include `<troupe/replay.hpp>`.

#include "../core/config.hpp"
#include "../core/timestep.hpp"
#include "input_recording.hpp"
#include "input_source.hpp"
#include "input_state.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe {

/// A source that plays an `InputRecording`, one frame for each poll. It gives the same game again if the game starts
/// from the same state, and depends on nothing but input and `dt`.
///
/// ```cpp
/// InputReplay replay(std::move(recording));
/// while (!replay.IsFinished()) {
///     Input::Poll(replay);
///     scene.Update(replay.GetTimestep());
/// }
/// ```
///
/// During a replay, capture and real pads have no effect. Polling it past its end, or polling another source
/// afterwards, releases whatever it held.
class InputReplay final : public InputSource {
public:
    /// Takes the recording, and starts at its first frame.
    explicit InputReplay(InputRecording recording) noexcept : data_(std::move(recording.data_)) {}

    /// Returns whether every frame has been polled.
    [[nodiscard]] bool IsFinished() const noexcept { return next_ == data_.frames.size(); }

    /// Returns the timestep of the frame that was last polled, or zero before the first. Give it to the scene.
    [[nodiscard]] Timestep GetTimestep() const noexcept { return dt_; }

    /// Writes the next frame to `state`. The first frame also puts `state` as it was when recording began, with no
    /// edges. `Input::Poll` calls it.
    void Poll(InputState& state) override { Play(state); }

private:
    /// The body of `Poll`. If that were defined outside the class, g++ would emit it and all it calls in every file.
    void Play(InputState& state);

    void ApplyUpTo(detail::InputFrame& frame, std::size_t end);

    detail::RecordingData data_;
    std::size_t next_ = 0;
    std::size_t nextChange_ = 0;
    std::uint32_t repeat_ = 0;
    Timestep dt_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/input_replay.ipp"
#endif
