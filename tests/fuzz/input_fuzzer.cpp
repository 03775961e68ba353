// Gives any bytes to the readers of recordings, bindings, the names of keys, and typed text.
#include "require.hpp"

#include <troupe/replay.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace {

using namespace fuzz;
using namespace troupe;

/// What a game can learn of one frame.
struct Seen {
    bool operator==(const Seen&) const = default;

    std::vector<std::uint64_t> buttons;
    std::vector<float> numbers;
    std::string text;
};

Seen Look(Timestep dt) {
    const detail::InputSnapshot& now = detail::CurrentSnapshot();
    Seen seen{{}, {std::begin(now.axes), std::end(now.axes)}, std::string(Input::GetTypedText())};
    for (const detail::ButtonSet& set : {now.held, now.edges.pressed, now.edges.released}) {
        seen.buttons.insert(seen.buttons.end(), std::begin(set.words), std::end(set.words));
    }
    for (const InputVector vector : {Input::GetMousePosition(), Input::GetMouseDelta(), Input::GetScroll()}) {
        seen.numbers.insert(seen.numbers.end(), {vector.x, vector.y});
    }
    seen.numbers.push_back(dt);
    Require(std::ranges::all_of(seen.numbers, [](float n) { return std::isfinite(n); }), "a game sees finite numbers");
    return seen;
}

constexpr std::size_t MostFrames = 16; // one line can stand for a hundred million

std::vector<Seen> Play(const InputRecording& recording, InputRecording& copy) {
    std::vector<Seen> frames;
    for (InputReplay replay(recording); !replay.IsFinished() && frames.size() < MostFrames;) {
        Input::Poll(replay);
        copy.Record(replay.GetTimestep());
        frames.push_back(Look(replay.GetTimestep()));
    }
    Require(frames.size() == std::min(recording.GetFrameCount(), MostFrames), "a replay has every frame");
    return frames;
}

InputRecording Reloaded(const InputRecording& recording) {
    const std::string saved = recording.ToText();
    const Result<InputRecording> again = InputRecording::FromText(saved);
    Require(again && again.Value().ToText() == saved, "a recording loads, and saves the same again");
    return again.Value();
}

void TryRecording(std::string_view input) {
    const Result<InputRecording> loaded = InputRecording::FromText(input);
    if (!loaded) {
        return Require(!loaded.Error().cause.empty() && loaded.Error().line <= input.size(), "an error says why");
    }
    InputRecording copy;
    InputRecording spare;
    const std::vector<Seen> frames = Play(loaded.Value(), copy);
    Require(Play(Reloaded(loaded.Value()), spare) == frames, "a saved recording plays the same");
    Require(Play(Reloaded(copy), spare) == frames, "a recording of a replay plays the same");
}

void TryBinding(std::string_view input) {
    if (const Result<InputBinding> binding = InputBinding::FromText(input)) {
        const Result<InputBinding> again = InputBinding::FromText(binding.Value().ToText());
        Require(again && again.Value() == binding.Value(), "a binding comes back from its text");
    }
    if (const std::optional<InputButton> button = InputButton::FromName(input)) {
        Require(*button && detail::EqualIgnoringCase(button->GetName(), input), "a button has one name");
    }
}

std::string Typed(std::string_view text) {
    InputState state;
    state.TypeText(text);
    return std::string(detail::FrameOf(state).snapshot.edges.text.Get());
}

void TryText(std::string_view input) {
    const std::string typed = Typed(input.substr(0, 32));
    Require(Typed(typed) == typed, "typed text is made well-formed");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const std::string_view input(reinterpret_cast<const char*>(bytes), size);
    TryRecording(input);
    if (size <= 100) { // suggesting a name is slow, and would be most of the time spent on a recording
        TryBinding(input);
    }
    TryText(input);
    return 0;
}
