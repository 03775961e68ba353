#pragma once

#include "../../core/detail/number_text.hpp"
#include "../../core/misuse.hpp"
#include "button_lookup.hpp"
#include "name_tables.hpp"
#include "recording_data.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// The text form of a recording. docs/replay.md describes it.
namespace troupe::detail {

inline constexpr std::string_view RecordingMagic = "troupe-input";
inline constexpr std::uint32_t RecordingVersion = 1;
inline constexpr std::size_t MaxRecordingBytes = std::size_t{256} << 20U;
inline constexpr std::uint32_t MaxRecordingFrames = 100'000'000;

inline std::string WriteChange(const InputChange& change) {
    using Kind = InputChange::Kind;
    const bool down = change.kind == Kind::Press;
    switch (change.kind) {
    case Kind::Move: return Join({"move ", ToChars(change.value.x), " ", ToChars(change.value.y)});
    case Kind::Place: return Join({"place ", ToChars(change.value.x), " ", ToChars(change.value.y)});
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
