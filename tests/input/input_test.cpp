#include "polled.hpp"

#include <troupe/input.hpp>
#include <troupe/input_events.hpp>

#include <limits>
#include <thread>

using namespace troupe;
using namespace test;

namespace {

struct Window {
    /// Polls, and spells a key's state: Held, Pressed, Released.
    std::string Poll(Key key) {
        Input::Poll(source);
        return {Input::IsKeyPressed(key) ? 'H' : '-', Input::IsKeyJustPressed(key) ? 'P' : '-',
                Input::IsKeyJustReleased(key) ? 'R' : '-'};
    }

    InputState state;
    Input::Scope scope{state};
    ScriptedInput source;
};

} // namespace

TEST_CASE("before any poll, nothing is pressed") {
    bool any = true;
    std::thread([&] { any = Input::IsKeyPressed(Key::W) || Input::GetMousePosition() != InputVector{}; }).join();
    CHECK_FALSE(any);
}

TEST_CASE_FIXTURE(Window, "a key has an edge when pressed and another when released") {
    source.Press(Key::W).Wait(2).Release(Key::W);
    CHECK(Poll(Key::W) == "HP-");
    CHECK(Poll(Key::W) == "H--");
    CHECK_FALSE(source.IsFinished());
    CHECK(Poll(Key::W) == "--R");
    CHECK(source.IsFinished());
    CHECK(Poll(Key::W) == "---");
}

TEST_CASE_FIXTURE(Window, "a press and a release between two polls give both edges") {
    source.Tap(Key::Space).Tap(MouseButton::Right);
    CHECK(Poll(Key::Space) == "-PR");
    CHECK(Input::IsMouseButtonJustPressed(MouseButton::Right));
    CHECK(Input::IsMouseButtonJustReleased(MouseButton::Right));
    CHECK_FALSE(Input::IsMouseButtonPressed(MouseButton::Right));
    CHECK_FALSE(Input::IsMouseButtonJustPressed(MouseButton::Left));
}

TEST_CASE_FIXTURE(Window, "key repeat, or releasing what is not held, gives no edge") {
    source.Release(Key::A).Wait().Press(Key::A).Wait().Press(Key::A);
    CHECK(Poll(Key::A) == "---");
    CHECK(Poll(Key::A) == "HP-");
    CHECK(Poll(Key::A) == "H--");
}

TEST_CASE_FIXTURE(Window, "ReleaseAll, as on losing focus, releases what is held") {
    source.Press(Key::A).Press(MouseButton::Left);
    CHECK(Poll(Key::A) == "HP-");
    state.ReleaseAll();
    CHECK(Input::IsKeyJustReleased(Key::A));
    CHECK_FALSE(Input::IsKeyJustReleased(Key::B));
    CHECK_FALSE(Input::IsMouseButtonPressed(MouseButton::Left));
}

TEST_CASE_FIXTURE(Window, "unknown codes are ignored") {
    for (const int code : {-1, 100'000, static_cast<int>(detail::KeyCount)}) {
        source.Press(static_cast<Key>(code)).Press(static_cast<MouseButton>(code)).Press(Key::Unknown);
        CHECK(Poll(static_cast<Key>(code)) == "---");
        CHECK_FALSE(Input::IsMouseButtonPressed(static_cast<MouseButton>(code)));
        CHECK_FALSE(Input::IsMouseButtonPressed(MouseButton::Left));
        CHECK_FALSE(Input::IsKeyPressed(Key::Unknown));
    }
}

TEST_CASE_FIXTURE(Window, "the first mouse position is no jump, and movement and scroll last one frame") {
    source.MoveMouse(500, 400).Wait().MoveMouse(503, 400).MoveMouse(505, 390).Scroll(0, 1).Scroll(1, 1);
    source.MoveMouse(std::numeric_limits<float>::quiet_NaN(), 0).Scroll(0, std::numeric_limits<float>::infinity());
    Input::Poll(source);
    CHECK(Input::GetMouseDelta() == InputVector{});
    Input::Poll(source);
    CHECK(Input::GetMouseDelta() == InputVector{5, -10});
    CHECK(Input::GetScroll() == InputVector{1, 2});
    Input::Poll(source);
    const auto [x, y] = Input::GetMousePosition();
    CHECK((x == 505 && y == 390 && x == Input::GetMouseX() && y == Input::GetMouseY()));
    CHECK(Input::GetMouseDelta() == InputVector{});
    CHECK(Input::GetScroll() == InputVector{});
}

TEST_CASE_FIXTURE(Window, "finite movement and scroll do not add up to infinity") {
    source.MoveMouse(3e38F, 0).MoveMouse(0, 0).MoveMouse(-3e38F, 0).Scroll(0, 3e38F).Scroll(0, 3e38F);
    Input::Poll(source);
    CHECK(Input::GetMouseDelta() == InputVector{-3e38F, 0});
    CHECK(Input::GetScroll() == InputVector{0, 3e38F});
}

TEST_CASE_FIXTURE(Window, "a scope makes another state current, and then restores the first") {
    source.Press(Key::A);
    CHECK(Poll(Key::A) == "HP-");
    {
        Window second;
        second.source.Press(Key::B);
        CHECK(second.Poll(Key::A) == "---");
        CHECK(Input::IsKeyPressed(Key::B));
    }
    CHECK(Input::IsKeyJustPressed(Key::A));
    CHECK_FALSE(Input::IsKeyPressed(Key::B));
}

TEST_CASE("every key has a name that leads back to it, in any letter case") {
    for (std::uint32_t code = 1; code < detail::KeyCount; ++code) {
        CHECK(KeyFromName(GetKeyName(static_cast<Key>(code))) == static_cast<Key>(code));
    }
    CHECK(GetKeyName(Key::KeypadEnter) == "KeypadEnter");
    CHECK(GetKeyName(static_cast<Key>(-1)) == "Unknown");
    static_assert(KeyFromName("leftSHIFT") == Key::LeftShift);
    CHECK(MouseButtonFromName("middle") == MouseButton::Middle);
    CHECK_FALSE(KeyFromName("Unknown"));
    CHECK_FALSE(KeyFromName(""));
}

TEST_CASE_FIXTURE(Polled, "a mouse that is placed has a new position, and has not moved") {
    EventChannel events;
    std::ostringstream log;
    const Subscription moves = events.Subscribe<MouseMoveEvent>(
        [&](const MouseMoveEvent& moved) { log << ' ' << moved.position.x << '+' << moved.delta.x; });
    source.PlaceMouse(10, 0).MoveMouse(13, 0).PlaceMouse(100, 0).PlaceMouse(100, 0).MoveMouse(104, 1);
    CHECK(Poll() == "move 7,1");
    PublishInputEvents(events);
    CHECK(log.str() == " 10+0 13+3 100+0 104+4");
    source.PlaceMouse(5, 6);
    CHECK(Poll().empty());
    CHECK(Input::GetMousePosition() == InputVector{5, 6});
}
