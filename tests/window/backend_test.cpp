// One table of cases for every back end. Keys, clicks and moves are real ones, made by xdotool.
#include "desk.hpp"

#include <sstream>

using namespace troupe;
using namespace test;

TEST_CASE_FIXTURE(Desk, "the same actions give the same state") {
    const std::pair<const char*, const char*> cases[] = {
        {"key w", "+W -W text w"}, // a tap shorter than a frame
        {"keydown Left", "Left +Left"},
        {"", "Left"},
        {"keyup Left", "-Left"},
        {"keydown Up sleep 0.9", "Up +Up"}, // long enough to repeat
        {"keyup Up", "-Up"},
        {"key shift+a", "+A -A +LeftShift -LeftShift text A"},
        {"mousemove 80 40", "move 30,-10"},
        {"click 1", "+MouseLeft -MouseLeft"},
        {"click 2", "+MouseMiddle -MouseMiddle"},
        {"click 3", "+MouseRight -MouseRight"},
        {"click 8", "+MouseBack -MouseBack"},
        {"click 9", "+MouseForward -MouseForward"},
        {"click 4 click 4", "scroll 0,2"},
        {"click 5", "scroll 0,-1"},
        {"click 7", "scroll 1,0"},
        {"keydown 64 mousedown 1 mousemove 85 47", "LeftAlt +LeftAlt MouseLeft +MouseLeft move 5,7"},
        {"mouseup 1 keyup 64", "-LeftAlt -MouseLeft"},
    };
    for (const auto& [actions, expected] : cases) {
        const std::string what = actions;
        CAPTURE(what);
        CHECK(Do(what) == std::string(expected));
    }
    const Input::Scope scope(State());
    CHECK(Input::GetMousePosition() == InputVector{85, 47});
}

TEST_CASE_FIXTURE(Desk, "every key of a full keyboard arrives as the same Key") {
    // By X key code, from 9 on; a dot is a code that is passed over.
    std::istringstream names(
        "Escape Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal Backspace Tab Q W E "
        "R "
        "T Y U I O P LeftBracket RightBracket Enter LeftControl A S D F G H J K L Semicolon Apostrophe Grave LeftShift "
        "Backslash Z X C V B N M Comma Period Slash RightShift KeypadMultiply LeftAlt Space CapsLock F1 F2 F3 F4 F5 F6 "
        "F7 F8 F9 F10 NumLock ScrollLock Keypad7 Keypad8 Keypad9 KeypadSubtract Keypad4 Keypad5 Keypad6 KeypadAdd "
        "Keypad1 Keypad2 Keypad3 Keypad0 KeypadDecimal . . IntlBackslash F11 . . . . . . . . KeypadEnter RightControl "
        "KeypadDivide PrintScreen RightAlt . Home Up PageUp Left Right End Down PageDown Insert Delete . . . . . "
        "KeypadEqual . Pause . . . . . LeftSuper RightSuper Menu");
    int code = 9;
    for (std::string name; names >> name; ++code) {
        if (name != ".") {
            // Twice, so that a lock is left as it was; and with a zero, since "9" would mean the digit.
            const std::string seen = Do("key --delay 30 0" + std::to_string(code) + " 0" + std::to_string(code));
            CHECK(seen.substr(0, seen.find(" text")) == detail::Join({"+", name, " -", name}));
        }
    }
    CHECK(code == 136);
}

TEST_CASE_FIXTURE(Desk, "each window has its own state, and losing focus releases what was held") {
    (void)Frame(1);
    CHECK(Do("keydown Left") == "Left +Left");
    CHECK(Frame(1).find("Left") == std::string::npos);
    Send(Focus(1) + " sleep 0.3");
    std::string seen;
    std::string all;
    CHECK(PumpUntil([&] {
        all += (seen = Frame()) + ' ';
        return seen.ends_with("unfocused");
    }));
    CHECK(Mentions(all, "-Left"));
    Send("keyup Left");
    (void)Frame(1);
    CHECK(Do("key b") == "unfocused");
    CHECK(Frame(1) == "+B -B text b");
}

TEST_CASE_FIXTURE(Desk, "a UI takes the keyboard and the mouse, and leaves nothing stuck") {
    Do("keydown Left mousedown 1");
    State().SetKeyboardCaptured(true);
    State().SetMouseCaptured(true);
    CHECK(Do("key a click 4") == "-Left -MouseLeft");
    State().SetKeyboardCaptured(false);
    State().SetMouseCaptured(false);
    CHECK(Do("keyup Left mouseup 1 key a") == "+A -A text a");
}

TEST_CASE_FIXTURE(Desk, "pads have the same names and ranges, and keep their numbers") {
    const auto next = [this] {
        backend::Pump();
        return Frame();
    };
    backend::PlugPad(0);
    backend::PlugPad(1);
    CHECK(next() == "+pad0 +pad1");
    for (int number = 0; number < 15; ++number) {
        const std::string name = InputButton(GamepadButton{number}).GetName() + "1";
        backend::SetPadButton(1, GamepadButton{number}, true);
        CHECK(next() == detail::Join({name, " +", name}));
        if (GamepadButton{number} == GamepadButton::Guide) {
            std::this_thread::sleep_for(std::chrono::milliseconds(300)); // SDL holds it for at least 250
        }
        backend::SetPadButton(1, GamepadButton{number}, false);
        CHECK(next() == "-" + name);
    }
    const std::tuple<GamepadAxis, float, const char*> cases[] = {
        {GamepadAxis::LeftX, 0.1F, ""},
        {GamepadAxis::LeftX, -1.0F, "PadLeftStickLeft0 +PadLeftStickLeft0 LeftX0=-1"},
        {GamepadAxis::LeftY, -1.0F, "PadLeftStickUp0 +PadLeftStickUp0 LeftY0=1"},
        {GamepadAxis::RightX, 0.32F, "RightX0=0.2"},
        {GamepadAxis::RightY, 0.32F, "RightY0=-0.2"},
        {GamepadAxis::LeftTrigger, 1.0F, "PadLeftTrigger0 +PadLeftTrigger0 LeftTrigger0=1"},
        {GamepadAxis::RightTrigger, 0.24F, "RightTrigger0=0.2"},
    };
    for (const auto& [axis, value, expected] : cases) {
        backend::SetPadAxis(0, axis, value);
        CHECK(next() == std::string(expected));
        backend::SetPadAxis(0, axis, 0);
        next();
    }
    backend::SetPadButton(0, GamepadButton::South, true);
    next();
    backend::UnplugPad(0);
    CHECK(next() == "-pad0 -PadSouth0");
    backend::PlugPad(2);
    backend::SetPadButton(1, GamepadButton::East, true);
    CHECK(next() == "+pad0 PadEast1 +PadEast1");
}

TEST_CASE_FIXTURE(Desk, "a click before any movement has its position") {
    backend::RenewSource();
    State() = InputState();
    CHECK(Do("click 1") == "+MouseLeft -MouseLeft");
    const Input::Scope scope(State());
    CHECK(Input::GetMousePosition() == InputVector{50, 50});
}

TEST_CASE_FIXTURE(Desk, "when the game re-centres the cursor, the delta is what the hand moved") {
    bool grabbed = false;
    bool rests = false;
    SUBCASE("in every frame") {}
    SUBCASE("and the hand rests for a frame") {
        rests = true;
    }
    SUBCASE("while it is grabbed") {
        grabbed = true;
        backend::GrabCursor(true);
        Do("");
    }
    for (const int target : {150, 150, 150, 20}) {
        CAPTURE(target);
        backend::WarpCursor(target, target);
        CHECK((!rests || Do("").empty()));
        CHECK(Do("mousemove_relative 7 3") == "move 7,3");
        CHECK((grabbed || Mouse() == InputVector{static_cast<float>(target + 7), static_cast<float>(target + 3)}));
    }
}

TEST_CASE_FIXTURE(Desk, "movement that was still on its way when the game re-centred the cursor is counted once") {
    Move("7 3");
    backend::WarpCursor(150, 150);
    CHECK(Do("") == "move 7,3");
    CHECK(Mouse() == InputVector{150, 150});
    Send("mousemove_relative 4 2");
    backend::WarpCursor(150, 150);
    CHECK(Frame() == "move 4,2");
    CHECK(Do("mousemove_relative 1 1") == "move 1,1");
}

TEST_CASE_FIXTURE(Desk, "movement between draining the events and polling is not lost") {
    Move("7 3");
    CHECK(Frame().empty());
    CHECK(Do("mousemove_relative 1 1") == "move 8,4");
}

TEST_CASE_FIXTURE(Desk, "grabbing and releasing the cursor is no movement") {
    for (const bool rests : {true, false}) {
        CAPTURE(rests);
        backend::GrabCursor(true);
        CHECK(Do("").empty());
        for (int step = 0; step < 4; ++step) {
            CHECK(Do("mousemove_relative 90 0") == "move 90,0");
        }
        backend::GrabCursor(false);
        CHECK((!rests || Do("").empty()));
        CHECK(Do("mousemove_relative -- -5 2") == "move -5,2");
        CHECK(Mouse().x < 300);
    }
}

TEST_CASE_FIXTURE(Desk, "a cursor that comes back into the window has not jumped") {
    Do("mousemove 50 500");
    CHECK(Do("mousemove 250 250").empty());
    CHECK(Mouse() == InputVector{250, 250});
}

TEST_CASE_FIXTURE(Desk, "after the library is started again, pads work and nothing of the old run is held") {
    backend::PlugPad(0);
    backend::PlugPad(1);
    backend::SetPadButton(1, GamepadButton::South, true);
    CHECK(Do("keydown Left") == "Left +Left +pad0 +pad1 PadSouth1 +PadSouth1");
    REQUIRE(std::system("xdotool keyup Left") == 0);
    backend::Restart();
    Send(Focus(0));
    CHECK(Frame() == "-Left -pad0 -pad1 -PadSouth1");
    backend::PlugPad(0);
    backend::SetPadButton(0, GamepadButton::East, true);
    CHECK(Do("") == "+pad0 PadEast0 +PadEast0");
}
