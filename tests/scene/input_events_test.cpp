#include "../input/polled.hpp"

#include <troupe/input_events.hpp>

using namespace troupe;
using namespace test;

TEST_CASE_FIXTURE(Polled, "input is published in order, and a listener sees what was held at that moment") {
    EventChannel events;
    std::ostringstream log;
    events.Subscribe<KeyEvent>([&](const KeyEvent& e) { log << (e.pressed ? " +" : " -") << GetKeyName(e.key); })
        .Detach();
    events
        .Subscribe<MouseButtonEvent>([&](const MouseButtonEvent& e) {
            log << ' ' << GetMouseButtonName(e.button) << e.pressed << '@' << Input::GetMouseX();
        })
        .Detach();
    events
        .Subscribe<MouseMoveEvent>([&](const MouseMoveEvent& e) {
            log << (Input::IsKeyPressed(Key::LeftAlt) ? " orbit" : " move") << e.delta.x;
        })
        .Detach();
    events.Subscribe<ScrollEvent>([&](const ScrollEvent& e) { log << " scroll" << e.amount.y; }).Detach();
    events.Subscribe<TextEvent>([&](const TextEvent& e) { log << " '" << e.text; }).Detach();
    events.Subscribe<FocusEvent>([&](const FocusEvent& e) { log << " focus" << e.focused; }).Detach();
    events
        .Subscribe<GamepadConnectionEvent>(
            [&](const GamepadConnectionEvent& e) { log << " pad" << e.pad << e.connected; })
        .Detach();
    events
        .Subscribe<GamepadButtonEvent>(
            [&](const GamepadButtonEvent& e) { log << ' ' << GetGamepadButtonName(e.button) << e.pad << e.pressed; })
        .Detach();

    source.MoveMouse(10, 0)
        .Press(Key::LeftAlt)
        .Tap(MouseButton::Right)
        .MoveMouse(13, 0)
        .Release(Key::LeftAlt)
        .MoveMouse(20, 0);
    source.Scroll(0, 2).TypeText("hi").Press(GamepadButton::North, 3).SetFocused(false);
    for (int frame = 0; frame < 2; ++frame) {
        Input::Poll(source);
        PublishInputEvents(events);
    }
    CHECK(log.str() ==
          " move0 +LeftAlt Right1@10 Right0@10 orbit3 -LeftAlt move7 scroll2 'h 'i pad31 North31 focus0 North30");
    CHECK(Input::GetMouseX() == 20);
}
