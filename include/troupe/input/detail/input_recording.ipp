#pragma once

#include "../input_recording.hpp"

#include "../../core/detail/number.hpp"
#include "../../core/detail/replacement.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/detail/text_file.hpp"
#include "../input.hpp"
#include "recording_format.hpp"
#include "recording_reader.hpp"

#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE void InputRecording::Record(Timestep dt) {
    const detail::InputFrame& frame = detail::FrameOf(Input::GetState());
    const detail::InputHistory::Moment& now = frame.history.now;
    if (!frame.changes.empty() && now.polls == polls_ && now.changes == changes_ && !std::exchange(warned_, true)) {
        detail::Warn({"InputRecording::Record was called twice for one poll, so the replay will have presses and ",
                      "releases that the game did not see. Call it once after each Input::Poll."});
    }
    polls_ = now.polls;
    changes_ = now.changes;
    // At first this is how things stood. Later it is whatever was written to the state between polls.
    detail::PlainVector<detail::InputChange> unseen = detail::Differences(recorded_, frame.before);
    const detail::InputHistory::Moment& start = frame.history.frameStart;
    if (data_.frameCount != 0 && start.mouseX == movedX_ && start.mouseY == movedY_ && !unseen.empty() &&
        unseen[0].kind == detail::InputChange::Kind::Move) {
        unseen[0].kind = detail::InputChange::Kind::Place; // the mouse is elsewhere, and yet it has not moved
    }
    movedX_ = now.mouseX;
    movedY_ = now.mouseY;
    data_.changes.Append(unseen);
    data_.preludeEnd = data_.frameCount == 0 ? data_.changes.size() : data_.preludeEnd;
    recorded_ = frame.snapshot;
    const float seconds = detail::UsableSeconds(dt);
    data_.changes.Append(frame.changes);
    if (unseen.empty() && frame.changes.empty() && !data_.frames.empty() && data_.frames.back().seconds == seconds) {
        ++data_.frames.back().count;
    } else {
        data_.frames.push_back({data_.changes.size(), seconds, 1});
    }
    ++data_.frameCount;
}

TROUPE_DETAIL_ONCE std::string InputRecording::ToText() const {
    return detail::WriteRecording(data_);
}

TROUPE_DETAIL_ONCE Result<InputRecording> InputRecording::FromText(std::string_view text, std::string name) {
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

TROUPE_DETAIL_ONCE Result<InputRecording> InputRecording::Load(const std::filesystem::path& path) {
    const Result<std::string> text = detail::ReadFile(path, detail::MaxRecordingBytes);
    return text ? FromText(text.Value(), detail::DisplayPath(path)) : text.Error();
}

TROUPE_DETAIL_ONCE Result<> InputRecording::Save(const std::filesystem::path& path) const {
    const std::string text = ToText();
    if (text.size() > detail::MaxRecordingBytes || data_.frameCount > detail::MaxRecordingFrames) {
        return detail::FileError(path, "not saved: a recording may be at most 256 MiB and 100,000,000 frames", {});
    }
    return detail::ReplaceWhole(path, text);
}

} // namespace troupe
