#pragma once

#include "../input/polled.hpp"
#include "backend.hpp"

#include <troupe/scene.hpp>

#include <array>
#include <chrono>
#include <cstdlib>
#include <thread>

namespace test {

/// Two real windows, each with its own state and a script that reports what it sees; and xdotool at the keys.
class Desk {
public:
    Desk() {
        // xdotool types into whatever has the focus, which must never be someone's own desktop.
        REQUIRE_MESSAGE(std::getenv("TROUPE_OWN_DISPLAY") != nullptr, "run this through ctest, which starts an Xvfb");
        backend::Open();
        for (Side& side : sides_) {
            side.scene.CreateEntity().AddScript<Witness>(&side.seen);
        }
        Do(Focus(0) + " mousemove 50 50");
    }

    ~Desk() { backend::Close(); }

    static std::string Focus(int window) { return "windowfocus --sync " + std::to_string(backend::X11Window(window)); }

    /// Runs xdotool, and waits until its events have come: they are followed by F12, which the game's own code hears.
    static void Send(const std::string& actions) {
        const int marks = backend::MarksHeard();
        REQUIRE(std::system(("xdotool " + actions + " key F12").c_str()) == 0);
        REQUIRE_MESSAGE(PumpUntil([&] { return backend::MarksHeard() > marks; }), "the game's own code heard nothing");
    }

    /// Moves the mouse by "X Y", and leaves its event waiting.
    static void Move(const std::string& by) { REQUIRE(std::system(("xdotool mousemove_relative " + by).c_str()) == 0); }

    template <class Condition>
    static bool PumpUntil(Condition holds) {
        for (int tries = 0; tries < 4000 && !holds(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            backend::Pump();
        }
        return holds();
    }

    /// One frame of one window, and what its script saw in it.
    std::string Frame(int window = 0) {
        Side& side = sides_.at(static_cast<std::size_t>(window));
        const troupe::Input::Scope scope(side.state);
        troupe::Input::Poll(backend::Source(window));
        side.scene.Update(0);
        std::string seen = ' ' + side.seen;
        if (const std::size_t mark = seen.find(" +F12 -F12"); mark != std::string::npos) {
            seen.erase(mark, 10);
        }
        return seen.erase(0, 1);
    }

    /// All of the actions within one frame of the first window.
    std::string Do(const std::string& actions) {
        Send(actions);
        return Frame();
    }

    troupe::InputState& State() { return sides_[0].state; }

    troupe::InputVector Mouse() {
        const troupe::Input::Scope scope(State());
        return troupe::Input::GetMousePosition();
    }

private:
    struct Witness : troupe::ScriptableEntity {
        void OnUpdate() const { *seen = DescribeInput(); }
        std::string* seen;
    };

    struct Side {
        troupe::InputState state;
        troupe::Scene scene;
        std::string seen;
    };

    std::array<Side, 2> sides_;
};

} // namespace test
