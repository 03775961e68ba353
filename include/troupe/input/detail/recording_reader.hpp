#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/number_text.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/detail/utf8.hpp"
#include "../../core/result.hpp"
#include "recording_format.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::detail {

/// Reads the text form of a recording, and stops at the first fault.
class RecordingReader {
public:
    static Result<RecordingData> Read(std::string_view text, std::string file) {
        RecordingReader reader;
        reader.ReadAll(text);
        if (!reader.fault_.empty()) {
            return DataError{std::move(file), reader.lineNumber_, "", std::move(reader.fault_)};
        }
        return std::move(reader.data_);
    }

private:
    using Kind = InputChange::Kind;

    enum class Part { Header, Prelude, Frames, Ended };

    void Fail(std::initializer_list<std::string_view> cause) {
        if (fault_.empty()) {
            fault_ = Join(cause);
        }
    }

    void ReadAll(std::string_view text) {
        if (text.size() > MaxRecordingBytes) {
            return Fail({"a recording may be at most 256 MiB."});
        }
        while (!text.empty() && fault_.empty()) {
            const std::size_t end = Lesser(text.find_first_of("\r\n"), text.size());
            ++lineNumber_;
            const std::string_view line = text.substr(0, end);
            text.remove_prefix(Lesser(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
            ReadLine(line.substr(0, line.find('#'))); // a comment may hold any bytes
        }
        if (part_ == Part::Header) {
            Fail({"the file is empty. A recording begins with \"troupe-input 1\"."});
        } else if (part_ != Part::Ended) {
            Fail({"the last line is not \"end\", so the file may have been cut short."});
        }
    }

    /// The length of the space that text begins with. Text pasted from a page often has no-break ones.
    static std::size_t SpaceAt(std::string_view text) noexcept {
        return text.starts_with(' ') || text.starts_with('\t') ? 1 : text.starts_with("\xC2\xA0") ? 2 : 0;
    }

    bool AtLineEnd() noexcept {
        while (const std::size_t space = SpaceAt(rest_)) {
            rest_.remove_prefix(space);
        }
        return rest_.empty();
    }

    /// Empty at the end of the line.
    std::string_view Word() noexcept {
        std::size_t size = 0;
        for (const bool any = !AtLineEnd(); any && size < rest_.size() && SpaceAt(rest_.substr(size)) == 0;) {
            ++size;
        }
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    void Expected(std::string_view what, std::string_view found) {
        Fail({"expected ", what, ", but found ", found.empty() ? "the end of the line" : Quote(found), "."});
    }

    float Number() {
        const std::string_view word = Word();
        const std::optional<float> value = ParseFloat(word);
        if (!value) {
            Expected("a finite number such as 0.25", word);
        }
        return value.value_or(0);
    }

    std::uint32_t Whole(std::string_view what, std::uint32_t least, std::uint32_t most) {
        const std::string_view word = Word();
        const std::optional<std::uint32_t> value = FromChars<std::uint32_t>(word);
        if (!value || *value < least || *value > most) {
            Expected(Join({what, " from ", ToChars(least), " to ", ToChars(most)}), word);
            return least;
        }
        return *value;
    }

    std::uint32_t Pad() { return Whole("a pad's number", 0, PadCount - 1); }

    void ReadLine(std::string_view bytes) {
        const Result<std::string_view> line = DecodeText(bytes, {});
        if (!line) {
            return Fail({line.Error().cause});
        }
        rest_ = line.Value();
        const std::string_view word = Word();
        if (word.empty()) {
            return;
        }
        if (part_ == Part::Header) {
            ReadHeader(word);
        } else if (part_ == Part::Ended) {
            Expected("nothing after \"end\"", word);
        } else {
            ReadCommand(word);
        }
        if (!AtLineEnd()) {
            Expected("the end of the line", Word());
        }
    }

    void ReadHeader(std::string_view word) {
        if (!EqualIgnoringCase(word, RecordingMagic)) {
            return Expected("\"troupe-input 1\", with which a recording begins", word);
        }
        if (const std::uint32_t version = Whole("a format version", 1, 1'000'000); version > RecordingVersion) {
            Fail({"this recording has format version ", ToChars(version), ", and this build reads up to version ",
                  ToChars(RecordingVersion), ". Use a newer troupe."});
        }
        part_ = Part::Prelude;
    }

    void ReadCommand(std::string_view word) {
        enum class Command {
            Press,
            Release,
            Move,
            Place,
            Scroll,
            Axis,
            Type,
            Connect,
            Disconnect,
            Focus,
            Unfocus,
            Begin,
            Frame,
            End
        };
        static constexpr const char* names[] = {"press",   "release",    "move",  "place",   "scroll", "axis",  "type",
                                                "connect", "disconnect", "focus", "unfocus", "begin",  "frame", "end"};
        const std::optional<Command> command = ValueNamed<Command>(names, word);
        if (!command) {
            return Fail({"unknown command ", Quote(word), ".", SuggestNearest(word, names)});
        }
        switch (*command) {
        case Command::Press: return Add({Kind::Press, Button(), {}});
        case Command::Release: return Add({Kind::Release, Button(), {}});
        case Command::Move: return Add({Kind::Move, 0, {Number(), Number()}});
        case Command::Place: return Add({Kind::Place, 0, {Number(), Number()}});
        case Command::Scroll: return Add({Kind::Scroll, 0, {Number(), Number()}});
        case Command::Axis: return Add(Axis());
        case Command::Type: return Add({Kind::Character, CodePoint(), {}});
        case Command::Connect: return Add({Kind::Press, FirstConnectionCode + Pad(), {}});
        case Command::Disconnect: return Add({Kind::Release, FirstConnectionCode + Pad(), {}});
        case Command::Focus: return Add({Kind::Release, UnfocusedCode, {}});
        case Command::Unfocus: return Add({Kind::Press, UnfocusedCode, {}});
        case Command::Begin: return Begin();
        case Command::Frame: return Frames();
        case Command::End: return End();
        }
    }

    void Add(const InputChange& change) { data_.changes.push_back(change); }

    ButtonCode Button() {
        const std::string_view word = Word();
        const std::optional<InputButton> button = InputButton::FromName(word);
        if (!button) {
            word.empty() ? Expected("a key or button", word) : Fail({UnknownButton(word)});
            return 0;
        }
        return CodeOf(*button, CodeOf(*button, 0) >= FirstPadCode && !AtLineEnd() ? static_cast<int>(Pad()) : 0);
    }

    InputChange Axis() {
        const std::string_view word = Word();
        const std::optional<std::uint32_t> axis = ValueNamed<std::uint32_t>(GamepadAxisNames, word);
        if (!axis) {
            Fail({"unknown axis ", Quote(word), ".", SuggestNearest(word, GamepadAxisNames)});
            return {};
        }
        const InputChange change{Kind::Axis, Pad() * PadAxisCount + *axis, {Number(), 0}};
        if (change.value.x > 1 || change.value.x < (*axis < StickAxisCount ? -1.0F : 0.0F)) {
            Expected("a value from -1 to 1 for a stick, or from 0 to 1 for a trigger", ToChars(change.value.x));
        }
        return change;
    }

    std::uint32_t CodePoint() {
        const std::string_view word = Word();
        const std::optional<std::uint32_t> point =
            EqualIgnoringCase(word.substr(0, 2), "U+") ? FromChars<std::uint32_t>(word.substr(2), 16) : std::nullopt;
        if (!point || !IsUnicodeScalar(*point)) {
            Expected("a character such as U+e9", word);
        }
        return point.value_or(0);
    }

    void Begin() {
        if (std::exchange(part_, Part::Frames) != Part::Prelude) {
            Fail({"\"begin\" is given twice."});
        }
        data_.preludeEnd = data_.changes.size();
    }

    void Frames() {
        if (part_ != Part::Frames) {
            Fail({"\"begin\" must come before the first frame."});
        }
        const float seconds = Number();
        const std::uint32_t count = AtLineEnd() ? 1 : Whole("a count of frames", 1, MaxRecordingFrames);
        data_.frames.push_back({data_.changes.size(), seconds, count});
        data_.frameCount += count;
        if (seconds < 0) {
            Expected("a frame's length, of zero or more seconds", ToChars(seconds));
        }
        if (data_.frameCount > MaxRecordingFrames) {
            Fail({"a recording may have at most 100,000,000 frames."});
        }
    }

    void End() {
        if (std::exchange(part_, Part::Ended) != Part::Frames) {
            Fail({"\"begin\" must come before \"end\"."});
        }
        if (data_.changes.size() != (data_.frames.empty() ? data_.preludeEnd : data_.frames.back().changesEnd)) {
            Fail({"the input before \"end\" belongs to no frame. Put a \"frame\" line after it."});
        }
    }

    RecordingData data_;
    std::string fault_;
    std::string_view rest_;
    std::size_t lineNumber_ = 0;
    Part part_ = Part::Header;
};

} // namespace troupe::detail
