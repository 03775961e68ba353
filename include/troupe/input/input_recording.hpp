#pragma once

/// @file
/// `InputRecording`, which keeps input in memory or in a file. Include `<troupe/replay.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../core/timestep.hpp"
#include "detail/input_snapshot.hpp"
#include "detail/recording_data.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace troupe {

/// Frames of input from any source, each with its timestep. `InputReplay` plays them back. A recording holds input as
/// the game saw it, after dead zones, focus and capture, and it may begin in the middle of play.
///
/// ```cpp
/// InputRecording recording;
/// while (playing) {
///     Input::Poll(source);
///     recording.Record(dt);
///     scene.Update(dt);
/// }
/// Result<> saved = recording.Save("run.input");
/// ```
class InputRecording {
public:
    /// Adds the current input frame. Call it once after each `Input::Poll`, with the `dt` that the game will use.
    /// A `dt` that is negative or not finite is recorded as zero. A recording that was loaded can be continued.
    /// Recording one poll's input twice gives a warning, since the replay would differ from the game.
    void Record(Timestep dt);

    /// Returns how many frames it holds.
    [[nodiscard]] std::size_t GetFrameCount() const noexcept { return data_.frameCount; }

    /// Returns the text that `Save` would write.
    [[nodiscard]] std::string ToText() const;

    /// Reads what `ToText` gives. Returns an error, with the line and the cause, for text that is not a whole
    /// recording. `name` stands for the file in that error.
    static Result<InputRecording> FromText(std::string_view text, std::string name = {});

    /// Reads a file that `Save` wrote, in this or any earlier version of troupe. Returns an error if the file cannot be
    /// read, or is not a whole recording.
    static Result<InputRecording> Load(const std::filesystem::path& path);

    /// Writes the recording as a text file. Returns an error if that cannot be done, or if there is more than 256 MiB
    /// or 100,000,000 frames. Any old file is then as it was.
    Result<> Save(const std::filesystem::path& path) const;

private:
    friend class InputReplay;

    detail::RecordingData data_;
    detail::InputLevels recorded_; ///< Where the changes so far lead.
    std::uint64_t polls_ = 0;      ///< The input's totals at the last `Record`.
    std::uint64_t changes_ = 0;
    double movedX_ = 0;
    double movedY_ = 0;
    bool warned_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/input_recording.ipp"
#endif
