#include "../support/warnings.hpp"
#include "polled.hpp"

#include <troupe/core/detail/code_point.hpp>
#include <troupe/core/detail/number_text.hpp>
#include <troupe/core/detail/text_file.hpp>
#include <troupe/replay.hpp>

#include <bit>
#include <cctype>
#include <filesystem>
#include <random>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

std::string Sample() {
    return detail::ReadFile(TROUPE_TEST_SAMPLES "/version1.input", 10'000).Value();
}

std::string Replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string FaultOf(const std::string& text) {
    const Result<InputRecording> result = InputRecording::FromText(text, "run.input");
    return result ? "(accepted)" : result.Error().ToString();
}

std::string Exactly(Timestep dt) {
    const auto bits = [](float value) { return ' ' + std::to_string(std::bit_cast<std::uint32_t>(value)); };
    return DescribeInput(9) + bits(dt) + bits(Input::GetMouseX()) + bits(Input::GetMouseY());
}

void DoSomething(ScriptedInput& source, InputState& state, Random& random) {
    const auto pick = [&](std::size_t limit) { return static_cast<int>(random.Below(limit)); };
    const auto real = [&] { return static_cast<float>(pick(20001) - 10000) / 9973; };
    const Key key{pick(detail::KeyCount)};
    const int pad = pick(3);
    switch (random.Below(14)) {
    case 0: source.Press(key); break;
    case 1: source.Release(key).Tap(MouseButton{pick(5)}); break;
    case 2: source.MoveMouse(real() * 1000, 1e-30F); break;
    case 3: source.Scroll(real(), 1); break;
    case 4: source.TypeText(detail::EncodeUtf8(static_cast<std::uint32_t>(pick(0x11000)))); break;
    case 5: source.Press(GamepadButton{pick(15)}, pad); break;
    case 6: source.DisconnectGamepad(pad); break;
    case 7: source.SetFocused(!random.OneIn(4)); break;
    case 8: state.SetKeyboardCaptured(random.OneIn(4)); break;
    case 9: state.SetDeadZones(static_cast<float>(pick(5)) / 10, 0.1F); break;
    case 10: source.PlaceMouse(real() * 1000, 2); break;
    case 11: state.PlaceMouse(real() * 1000, 3); break;
    default: source.MoveGamepadAxis(GamepadAxis{pick(6)}, real(), pad);
    }
}

struct Folder {
    Folder() { std::filesystem::create_directories(path); }
    ~Folder() { std::filesystem::remove_all(path); }

    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("troupe-" + std::to_string(std::random_device()()));
};

} // namespace

TEST_CASE_FIXTURE(Polled, "a recording of format version 1 plays as it always has, and is written back the same") {
    const InputRecording recording = InputRecording::Load(TROUPE_TEST_SAMPLES "/version1.input").Value();
    CHECK(recording.GetFrameCount() == 5);
    CHECK(recording.ToText() == Sample());
    Input::Poll(source.Press(Key::Q).MoveMouse(500, 500).Press(GamepadButton::East)); // left over from live play
    InputReplay replay(recording);
    std::vector<std::string> frames;
    while (!replay.IsFinished()) {
        Input::Poll(replay);
        frames.push_back(detail::ToChars(replay.GetTimestep().GetSeconds()) + ' ' + DescribeInput());
    }
    CHECK(frames ==
          std::vector<std::string>{
              "0.016666668 W", "0.016666668 W",
              "0.02 W MouseLeft +MouseLeft PadSouth1 +PadSouth1 LeftY1=-0.25 move 2.5,0 scroll 0,-1 text \xC3\xA9",
              "0 -W -MouseLeft unfocused -PadSouth1", "0.1 -pad1"});
}

TEST_CASE_FIXTURE(Polled, "a replay polled past its end lets go") {
    InputReplay replay(
        InputRecording::FromText("troupe-input 1\nbegin\npress A\naxis LeftX 0 0.3\nframe 1\nend").Value());
    Input::Poll(replay);
    Input::Poll(replay);
    CHECK(DescribeInput() == "-A");
}

TEST_CASE("random input, recorded from the middle of play, replays frame for frame and bit for bit") {
    for (std::uint64_t seed = 0; seed < Seeds(4); ++seed) {
        Random random(seed);
        InputRecording recording;
        std::vector<std::string> frames;
        Polled live;
        for (int frame = -30; frame < 150; ++frame) {
            while (!random.OneIn(3)) {
                DoSomething(live.source, live.state, random);
            }
            Input::Poll(live.source);
            if (frame >= 0) {
                const Timestep dt = random.OneIn(2) ? 1.0F / 60 : 1.0F / static_cast<float>(random.Below(500) + 1);
                recording.Record(dt);
                frames.push_back(Exactly(dt));
            }
        }
        const Polled other;
        InputReplay replay(InputRecording::FromText(recording.ToText()).Value());
        for (const std::string& frame : frames) {
            Input::Poll(replay);
            REQUIRE(Exactly(replay.GetTimestep()) == frame);
        }
        CHECK(replay.IsFinished());
    }
}

TEST_CASE("files as people save them read the same as clean ones") {
    const std::string clean = Sample();
    std::string upper = clean;
    for (char& c : upper) {
        c = static_cast<char>(std::toupper(c));
    }
    for (const std::string& text :
         {Replaced(clean, "\n", "\r\n"), Replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
          "\xEF\xBB\xBF# caf\xE9\n" + clean, "\n" + Replaced(clean, "\n", "  \n\n\t"), Replaced(clean, " ", "\t "),
          Replaced(clean, " ", "\xC2\xA0"), upper, clean.substr(0, clean.size() - 1),
          "# mine\n" + Replaced(clean, "\n", " # note\n"), Replaced(clean, "12.5", "+1.25e1")}) {
        CHECK(InputRecording::FromText(text).Value().ToText() == clean);
    }
}

TEST_CASE("a bad line gets its number and its cause") {
    const auto with = [](std::string_view line) {
        return FaultOf(Replaced(Replaced(Sample(), "scroll 0 -1", line), "\n", "\r\n"));
    };
    CHECK(with("press Spcae") == "run.input:9: unknown key or button \"Spcae\". Did you mean \"Space\"?");
    CHECK(with("pres A") == "run.input:9: unknown command \"pres\". Did you mean \"press\"?");
    CHECK(with("press A B") == "run.input:9: expected the end of the line, but found \"B\".");
    CHECK(with("move 1") == "run.input:9: expected a finite number such as 0.25, but found the end of the line.");
    for (const char* line :
         {"press", "move 1,5 2", "move nan 0", "move 1e99 0", "axis LeftX 8 0", "axis LeftX 0 2",
          "axis LeftTrigger 0 -1", "axis Left 0 0", "type U+D800", "type e9", "connect -1", "frame -1", "frame 1 0",
          "frame 1 1.5", "frame 1 99999999999", "frame 1 100000000", "begin", "end", "troupe-input 1"}) {
        CHECK_MESSAGE(with(line).starts_with("run.input:9: "), line);
    }
}

TEST_CASE("a file that is not a whole recording is refused, with the reason") {
    CHECK(Mentions(FaultOf(""), "is empty"));
    CHECK(Mentions(FaultOf("{}"), "run.input:1: expected \"troupe-input 1\""));
    CHECK(Mentions(FaultOf("troupe-input 2\n"), "format version 2"));
    CHECK(Mentions(FaultOf(std::string("\xFF\xFEt\0", 4)), "Save it as UTF-8."));
    CHECK(Mentions(FaultOf("troupe-input 1\nframe 1\nend"), "\"begin\" must come"));
    CHECK(Mentions(FaultOf(Sample() + Sample()), "nothing after \"end\""));
    const std::string sample = Sample();
    for (std::size_t size = 0; size + 1 < sample.size(); ++size) {
        CHECK_FALSE(InputRecording::FromText(sample.substr(0, size)));
    }
}

TEST_CASE_FIXTURE(Folder, "a save that fails says why, and leaves the old file whole") {
    const InputRecording recording = InputRecording::FromText(Sample()).Value();
    const std::filesystem::path file = path / u8"caf\u00e9.input";
    REQUIRE(recording.Save(file));
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    CHECK(Mentions(InputRecording().Save(file).Error().ToString(), "caf\xC3\xA9.input: cannot write"));
    CHECK(InputRecording::Load(file).Value().ToText() == Sample());
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    CHECK_FALSE(recording.Save(path));
    CHECK_FALSE(recording.Save(path / "no folder" / "a"));
    CHECK(Mentions(InputRecording::Load(path / "absent").Error().ToString(), "absent: cannot read"));
    CHECK(Mentions(InputRecording::Load(path).Error().cause, "folder"));
}

TEST_CASE_FIXTURE(Polled, "a UI cannot disturb a replay, and going back to live input leaves nothing stuck") {
    Input::Poll(source.Press(GamepadButton::North, 1).MoveMouse(1, 1));
    InputReplay replay(
        InputRecording::FromText(
            "troupe-input 1\nmove 9 9\npress MouseLeft\npress PadSouth\naxis LeftX 0 0.25\nbegin\nframe 1 9\nend")
            .Value());
    Input::Poll(replay);
    state.SetMouseCaptured(true);
    Input::Poll(replay);
    CHECK(DescribeInput() == "MouseLeft PadSouth0 LeftX0=0.25");
    SUBCASE("to a source with something to say") {
        source.Press(Key::A).MoveMouse(2, 1);
        CHECK(Poll() == "A +A -MouseLeft -PadSouth0 +pad1 PadNorth1 +PadNorth1");
    }
    SUBCASE("to a silent one") {
        CHECK(Poll() == "-MouseLeft -PadSouth0 +pad1 PadNorth1 +PadNorth1");
    }
}

TEST_CASE_FIXTURE(Polled, "what is written between polls is recorded too, also after loading") {
    InputRecording recording;
    Input::Poll(source.Press(Key::A));
    recording.Record(1);
    recording = InputRecording::FromText(recording.ToText()).Value();
    state.ReleaseAll();
    Input::Poll(source);
    recording.Record(1);
    CHECK(recording.ToText() == "troupe-input 1\nbegin\npress A\nframe 1\nrelease A\nframe 1\nend\n");
}

TEST_CASE("recording one poll's input twice gives one warning") {
    InputState state;
    const Input::Scope scope{state};
    ScriptedInput script;
    script.Press(Key::W).Wait(1).Release(Key::W).Wait(1).Press(Key::A).Wait(1).Release(Key::A);
    InputRecording recording;
    const auto frame = [&](int records) {
        return test::WarningsOf([&] {
            Input::Poll(script);
            for (int i = 0; i < records; ++i) {
                recording.Record(1);
            }
        });
    };
    CHECK(frame(1).empty());
    CHECK(frame(1).empty());
    CHECK(test::Mentions(frame(2), "twice for one poll"));
    CHECK(frame(2).empty());
}
