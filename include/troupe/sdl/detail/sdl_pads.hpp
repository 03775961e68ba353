#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../input/detail/button_code.hpp"
#include "../../input/detail/pad_slots.hpp"
#include "../../input/gamepad.hpp"
#include "../../input/scripted_input.hpp"
#include "sdl_versions.hpp"

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace troupe::detail::sdl {

/// Keeps the pads open and turns their events into input. SDL counts opens and starts of a subsystem, so the game's
/// own are not disturbed. troupe's buttons and axes are in SDL's order.
class Pads : Pinned {
public:
    explicit Pads(ScriptedInput& queue) : queue_(queue) {
        Start();
        for (int pad = 0; pad < MaxGamepads; ++pad) {
            if (!slots_.DeviceOf(pad)) { // an earlier source may have had more
                queue_.DisconnectGamepad(pad);
            }
        }
    }

    ~Pads() {
        if (!IsOurRun()) {
            return; // SDL closed everything, and what is open now is another's
        }
        for (int pad = 0; pad < MaxGamepads; ++pad) {
            if (const std::optional<std::int64_t> instance = slots_.DeviceOf(pad)) {
                Close(static_cast<SDL_JoystickID>(*instance));
            }
        }
        SDL_QuitSubSystem(PadSubsystem);
    }

    /// Lets go of the pads if SDL has been shut down, and finds them again once it has been started.
    void FollowRestart() {
        if (!run_.empty() && !IsOurRun()) {
            for (int pad = 0; pad < MaxGamepads; ++pad) {
                if (slots_.DeviceOf(pad)) {
                    queue_.DisconnectGamepad(pad);
                }
            }
            slots_ = {};
            if (SDL_WasInit(SDL_INIT_EVENTS) != 0) {
                Start();
            }
        }
    }

    void Handle(const SDL_Event& event) {
        switch (event.type) {
        case PadAdded: FollowRestart(); return OpenNew(); // not by the event's index, which in SDL2 may be stale by now
        case PadRemoved:
            FollowRestart();
            queue_.DisconnectGamepad(Close(RemovedPad(event)));
            return OpenNew(); // one may be waiting for a number
        case PadDown:
        case PadUp:
            return SetButton(slots_.Find(PadButtonOf(event).which), PadButtonOf(event).button, event.type == PadDown);
        case PadAxis:
            return SetAxis(slots_.Find(PadAxisOf(event).which), PadAxisOf(event).axis, PadAxisOf(event).value);
        default: return;
        }
    }

private:
    /// SDL's counts and ids begin again when it does, and nothing of its own tells one run from the next. So each run
    /// of the pad subsystem gets a name, in a hint: every module can read that, and `SDL_Quit` clears it.
    static constexpr const char* RunHint = "TROUPE_PAD_RUN";

    void Start() {
        const bool wasRunning = SDL_WasInit(PadSubsystem) != 0;
        run_.clear();
        if (!StartPads()) {
            return;
        }
        const char* const name = wasRunning ? SDL_GetHint(RunHint) : nullptr;
        run_ = name != nullptr ? name : std::to_string(std::chrono::steady_clock::now().time_since_epoch().count());
        SDL_SetHint(RunHint, run_.c_str());
        OpenNew();
    }

    [[nodiscard]] bool IsOurRun() const {
        const char* const name = SDL_WasInit(PadSubsystem) != 0 ? SDL_GetHint(RunHint) : nullptr;
        return name != nullptr && name == run_;
    }

    void OpenNew() {
        OpenEachPad([this](Pad* opened) {
            if (opened == nullptr) {
                return;
            }
            const int pad = slots_.Find(InstanceOf(opened)) < 0 ? slots_.Assure(InstanceOf(opened)) : -1;
            if (pad < 0) {
                return ClosePad(opened);
            }
            queue_.ConnectGamepad(pad);
            for (int button = 0; button < static_cast<int>(RealPadButtonCount); ++button) {
                SetButton(pad, button, ReadButton(opened, button));
            }
            for (int axis = 0; axis < static_cast<int>(PadAxisCount); ++axis) {
                SetAxis(pad, axis, ReadAxis(opened, axis));
            }
        });
    }

    int Close(SDL_JoystickID instance) noexcept {
        const int pad = slots_.Free(instance);
        if (Pad* const open = pad >= 0 ? FindPad(instance) : nullptr) {
            ClosePad(open);
        }
        return pad;
    }

    void SetButton(int pad, int number, bool down) {
        const auto button = static_cast<GamepadButton>(number);
        down ? queue_.Press(button, pad) : queue_.Release(button, pad);
    }

    /// SDL has down positive.
    void SetAxis(int pad, int number, int value) {
        const auto axis = static_cast<GamepadAxis>(number);
        const bool upright = axis == GamepadAxis::LeftY || axis == GamepadAxis::RightY;
        queue_.MoveGamepadAxis(axis, static_cast<float>(upright ? -value : value) / SDL_JOYSTICK_AXIS_MAX, pad);
    }

    ScriptedInput& queue_;
    PadSlots slots_;
    std::string run_; ///< The run in which the pads were opened. It is empty if the subsystem could not start.
};

} // namespace troupe::detail::sdl
