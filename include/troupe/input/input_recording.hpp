#pragma once

#include "../core/detail/number.hpp"
#include "../core/detail/text_file.hpp"
#include "../core/result.hpp"
#include "../core/timestep.hpp"
#include "detail/recording_format.hpp"
#include "detail/recording_reader.hpp"
#include "input.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

/// Frames of input, each with its timestep, from any source.
class InputRecording {
public:
    /// Adds the current input frame. Call it once after each `Input::Poll`, with the `dt` that the game will use.
    void Record(Timestep dt) {
        const detail::InputFrame& frame = detail::FrameOf(Input::GetState());
        // At first this is how things stood. Later it is whatever was written to the state between polls.
        const std::vector<detail::InputChange> unseen = detail::Differences(recorded_, frame.before);
        data_.changes.insert(data_.changes.end(), unseen.begin(), unseen.end());
        data_.preludeEnd = data_.frameCount == 0 ? data_.changes.size() : data_.preludeEnd;
        recorded_ = frame.snapshot;
        const float seconds = detail::UsableSeconds(dt);
        data_.changes.insert(data_.changes.end(), frame.changes.begin(), frame.changes.end());
        if (unseen.empty() && frame.changes.empty() && !data_.frames.empty() &&
            data_.frames.back().seconds == seconds) {
            ++data_.frames.back().count;
        } else {
            data_.frames.push_back({data_.changes.size(), seconds, 1});
        }
        ++data_.frameCount;
    }

    [[nodiscard]] std::size_t GetFrameCount() const noexcept { return data_.frameCount; }

    [[nodiscard]] std::string ToText() const { return detail::WriteRecording(data_); }

    /// `name` stands for the file in an error.
    static Result<InputRecording> FromText(std::string_view text, std::string name = {}) {
        Result<detail::RecordingData> data = detail::RecordingReader::Read(text, std::move(name));
        if (!data) {
            return data.Error();
        }
        InputRecording recording;
        recording.data_ = std::move(data).Value();
        detail::InputFrame end; // so that recording can go on from here
        for (const detail::InputChange& change : recording.data_.changes) {
            end.changes.clear();
            end.Apply(change);
        }
        recording.recorded_ = end.snapshot;
        return recording;
    }

    static Result<InputRecording> Load(const std::filesystem::path& path) {
        const Result<std::string> text = detail::ReadFile(path, detail::MaxRecordingBytes);
        return text ? FromText(text.Value(), detail::DisplayPath(path)) : text.Error();
    }

    /// If it fails, any old file is as it was.
    Result<> Save(const std::filesystem::path& path) const {
        const std::string text = ToText();
        if (text.size() > detail::MaxRecordingBytes || data_.frameCount > detail::MaxRecordingFrames) {
            return detail::FileError(path, "not saved: a recording may be at most 256 MiB and 100,000,000 frames", {});
        }
        return detail::ReplaceWhole(path, text);
    }

private:
    friend class InputReplay;

    detail::RecordingData data_;
    detail::InputLevels recorded_; ///< Where the changes so far lead.
};

} // namespace troupe
