#pragma once

#include "../../core/detail/number_text.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/detail/utf8.hpp"
#include "../../core/result.hpp"
#include "../input_button.hpp"
#include "../key_names.hpp"
#include "input_change.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The text form of a recording. docs/replay.md describes it.
namespace troupe::detail {

inline constexpr std::string_view RecordingMagic = "troupe-input";
inline constexpr std::uint32_t RecordingVersion = 1;
inline constexpr std::size_t MaxRecordingBytes = std::size_t{256} << 20U;
inline constexpr std::uint32_t MaxRecordingFrames = 100'000'000;

struct RecordingData {
    /// Frames of one length, of which only the first has changes.
    struct Frames {
        std::size_t changesEnd;
        float seconds;
        std::uint32_t count;
    };

    std::vector<InputChange> changes;
    std::size_t preludeEnd = 0; ///< The changes before this set how things stood when recording began.
    std::vector<Frames> frames;
    std::size_t frameCount = 0;
};

inline std::string WriteChange(const InputChange& change) {
    using Kind = InputChange::Kind;
    const bool down = change.kind == Kind::Press;
    switch (change.kind) {
    case Kind::Move: return Join({"move ", ToChars(change.value.x), " ", ToChars(change.value.y)});
    case Kind::Scroll: return Join({"scroll ", ToChars(change.value.x), " ", ToChars(change.value.y)});
    case Kind::Character: return Join({"type U+", ToChars(change.code, 16)});
    case Kind::Axis:
        return Join({"axis ", GamepadAxisNames[change.code % PadAxisCount], " ", ToChars(change.code / PadAxisCount),
                     " ", ToChars(change.value.x)});
    case Kind::Press:
    case Kind::Release: break;
    }
    if (change.code == UnfocusedCode) {
        return down ? "unfocus" : "focus";
    }
    if (!ButtonOf(change.code)) {
        return Join({down ? "connect " : "disconnect ", ToChars(change.code - FirstConnectionCode)});
    }
    return Join({down ? "press " : "release ", ButtonOf(change.code).GetName(),
                 change.code >= FirstPadCode ? Join({" ", ToChars(PadOf(change.code))}) : ""});
}

inline std::string WriteRecording(const RecordingData& data) {
    std::string text = Join({RecordingMagic, " ", ToChars(RecordingVersion), "\n"});
    std::size_t next = 0;
    const auto writeChanges = [&](std::size_t end) {
        for (; next < end; ++next) {
            text += WriteChange(data.changes[next]) + '\n';
        }
    };
    writeChanges(data.preludeEnd);
    text += "begin\n";
    for (const RecordingData::Frames& frames : data.frames) {
        writeChanges(frames.changesEnd);
        text +=
            Join({"frame ", ToChars(frames.seconds), frames.count > 1 ? Join({" ", ToChars(frames.count)}) : "", "\n"});
    }
    return text + "end\n";
}

} // namespace troupe::detail
