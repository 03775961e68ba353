// Pads, text, focus and capture, as InputState treats them for every back end.
#include "polled.hpp"

using namespace troupe;
using namespace test;

TEST_CASE_FIXTURE(Polled, "a pad's buttons have edges, and unplugging releases them") {
    source.ConnectGamepad(0).Press(GamepadButton::South, 2).Tap(GamepadButton::East, 2);
    CHECK(Poll() == "+pad0 +pad2 PadSouth2 +PadSouth2 +PadEast2 -PadEast2");
    CHECK_FALSE(Input::IsGamepadButtonPressed(GamepadButton::South));
    CHECK(Input::GetJustPressedButton() == GamepadButton::South);
    source.MoveGamepadAxis(GamepadAxis::LeftX, 0.3F, 2).DisconnectGamepad(2).DisconnectGamepad(5);
    CHECK(Poll() == "-pad2 -PadSouth2");
    CHECK((Input::IsGamepadConnected(0) && !Input::IsGamepadConnected(2)));
    CHECK_FALSE(Input::GetJustPressedButton());
}

TEST_CASE_FIXTURE(Polled, "unknown pads, buttons and axes are ignored") {
    for (const int odd : {-1, 100'000, 25}) {
        source.Press(GamepadButton::South, odd)
            .Press(static_cast<GamepadButton>(odd))
            .Press(GamepadButton::LeftTrigger);
        source.MoveGamepadAxis(static_cast<GamepadAxis>(odd), 1).MoveGamepadAxis(GamepadAxis::LeftX, 1, odd);
        CHECK(Poll().empty());
        CHECK(Input::GetGamepadAxis(static_cast<GamepadAxis>(odd)) + Input::GetGamepadAxis(GamepadAxis::LeftX, odd) ==
              0);
    }
}

TEST_CASE_FIXTURE(Polled, "a stick's dead zone is round, and its range starts from zero at the edge") {
    state.SetDeadZones(0.2F, 0.5F);
    const auto stick = [this](float x, float y) {
        source.MoveGamepadAxis(GamepadAxis::RightX, x).MoveGamepadAxis(GamepadAxis::RightY, y);
        Poll();
        return Input::GetGamepadStick(GamepadStick::Right);
    };
    CHECK(stick(0.14F, -0.14F) == InputVector{});
    CHECK(stick(0.15F, -0.15F).y < 0);
    CHECK(stick(-0.6F, 0).x == doctest::Approx(-0.5));
    CHECK(stick(5, 5).x == doctest::Approx(0.7071));
    source.MoveGamepadAxis(GamepadAxis::LeftTrigger, 0.75F).MoveGamepadAxis(GamepadAxis::RightTrigger, -1);
    Poll();
    CHECK(Input::GetGamepadAxis(GamepadAxis::LeftTrigger) == 0.5F);
    CHECK(Input::GetGamepadAxis(GamepadAxis::RightTrigger) == 0);
    CHECK_MISUSE("SetDeadZones", state.SetDeadZones(1, 0));
}

TEST_CASE_FIXTURE(Polled, "an axis works a button, which does not chatter at the threshold") {
    state.SetDeadZones(0, 0);
    std::string seen;
    for (const float value : {-0.45F, -0.5F, -0.45F, -0.55F, -0.3F}) {
        source.MoveGamepadAxis(GamepadAxis::LeftY, value);
        Poll();
        seen += Input::IsGamepadButtonPressed(GamepadButton::LeftStickDown) ? '#' : '.';
    }
    CHECK(seen == ".###.");
}

TEST_CASE_FIXTURE(Polled, "a stick's two axes move as one, so no button sees a place where it never was") {
    Input::Poll(source.MoveGamepadAxis(GamepadAxis::LeftY, 0.8F));
    source.MoveGamepadAxis(GamepadAxis::LeftX, 0.56F).MoveGamepadAxis(GamepadAxis::LeftY, 0);
    CHECK(Poll() == "-PadLeftStickUp0 LeftX0=0.48");
    source.MoveGamepadAxis(GamepadAxis::LeftY, 0.56F).MoveGamepadAxis(GamepadAxis::LeftX, 0);
    CHECK(Poll() == "LeftY0=0.48");
}

TEST_CASE_FIXTURE(Polled, "an axis that moves alone keeps its edges and its place in the order") {
    source.MoveGamepadAxis(GamepadAxis::LeftX, 1).MoveGamepadAxis(GamepadAxis::LeftX, 0);
    CHECK(Poll() == "+pad0 +PadLeftStickRight0 -PadLeftStickRight0");
    source.MoveGamepadAxis(GamepadAxis::LeftX, 1).MoveGamepadAxis(GamepadAxis::LeftY, 1, 1).DisconnectGamepad(1);
    source.SetFocused(false);
    CHECK(Poll() == "unfocused +PadLeftStickRight0 -PadLeftStickRight0 +pad1 -pad1 +PadLeftStickUp1 -PadLeftStickUp1");
    state.SetFocused(true);
    state.MoveGamepadAxis(GamepadAxis::LeftX, -1);
    CHECK(Input::GetGamepadAxis(GamepadAxis::LeftX) == -1);
}

TEST_CASE_FIXTURE(Polled, "losing focus releases everything, and a pad that is still held comes back with it") {
    source.Press(Key::A).Press(MouseButton::Left).Press(GamepadButton::North);
    Poll();
    source.SetFocused(false).Tap(GamepadButton::South);
    CHECK(Poll() == "-A -MouseLeft unfocused -PadNorth0");
    source.SetFocused(true);
    CHECK(Poll() == "PadNorth0 +PadNorth0");
}

TEST_CASE_FIXTURE(Polled, "a UI that takes the keyboard or the mouse leaves nothing stuck") {
    source.Press(Key::W).Press(MouseButton::Left).MoveMouse(1, 1);
    Poll();
    Input::GetState().SetKeyboardCaptured(true);
    source.Press(Key::A).TypeText("a");
    CHECK(Poll() == "-W MouseLeft");
    state.SetMouseCaptured(true);
    state.SetKeyboardCaptured(false);
    source.Release(Key::A).Press(MouseButton::Right).Scroll(0, 1).MoveMouse(3, 1).Tap(Key::B);
    CHECK(Poll() == "+B -B -MouseLeft move 2,0");
}

TEST_CASE_FIXTURE(Polled, "typed text lasts a frame, and is always whole UTF-8") {
    source.TypeText("a%s\xC3\xA9").TypeText("\xF0\x9F\x98\x80").Wait().TypeText("\xFF\xC0\x80\xED\xA0\x80z\xE2\x82");
    Poll();
    CHECK(Input::GetTypedText() == "a%s\xC3\xA9\xF0\x9F\x98\x80");
    Poll();
    const std::string bad = "\xEF\xBF\xBD";
    CHECK(Input::GetTypedText() == bad + bad + bad + bad + bad + bad + "z" + bad + bad);
    source.TypeText(std::string(1023, 'x') + "\xC3\xA9");
    Poll();
    CHECK(Input::GetTypedText() == std::string(1023, 'x'));
    CHECK(Poll().empty());
}
