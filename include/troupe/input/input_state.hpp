#pragma once

#include "../core/detail/buffer.hpp"
#include "../core/detail/number.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/detail/utf8.hpp"
#include "../core/fwd.hpp"
#include "../core/misuse.hpp"
#include "detail/input_frame.hpp"
#include "detail/pad_filter.hpp"
#include "gamepad.hpp"
#include "key.hpp"

#include <cstdint>
#include <string_view>
#include <utility>

namespace troupe {

class Input;

namespace detail {
inline InputFrame& FrameOf(InputState& state) noexcept;
inline InputFrame& TakeForReplay(InputState& state);
} // namespace detail

/// The keyboard, mouse and pads of one window. A source writes it, and `Input` reads it.
/// Unknown codes, values that are not finite, and presses of what is held already are ignored.
class InputState {
public:
    void PressKey(Key key) { Set(keyboardCaptured_ ? 0 : detail::CodeOf(key), true); }
    void ReleaseKey(Key key) { Set(detail::CodeOf(key), false); }

    /// Takes UTF-8. A frame holds 1,024 bytes of text, and drops any more.
    void TypeText(std::string_view text) {
        while (!text.empty() && !keyboardCaptured_) {
            Live().Apply({Kind::Character, detail::TakeUtf8(text), {}});
        }
    }

    void PressMouseButton(MouseButton button) { Set(mouseCaptured_ ? 0 : detail::CodeOf(button), true); }
    void ReleaseMouseButton(MouseButton button) { Set(detail::CodeOf(button), false); }

    /// Takes a position. The first one causes no movement.
    void MoveMouse(float x, float y) { Live().Apply({Kind::Move, 0, {x, y}}); }

    /// Takes an amount, in notches. Positive y is away from the user, positive x to the right.
    void Scroll(float x, float y) {
        Live().Apply({Kind::Scroll, 0, mouseCaptured_ ? InputVector{} : InputVector{x, y}});
    }

    /// A pad is also connected by any report about it.
    void ConnectGamepad(int pad) {
        ChangePad(pad, [](detail::RawPad&) {});
    }
    void DisconnectGamepad(int pad) {
        ChangePad(pad, [](detail::RawPad& raw) { raw = {}; });
    }

    /// The buttons that follow axes cannot be pressed this way.
    void PressGamepadButton(GamepadButton button, int pad = 0) { SetPadButton(button, pad, true); }
    void ReleaseGamepadButton(GamepadButton button, int pad = 0) { SetPadButton(button, pad, false); }

    /// Takes the raw position; the dead zone is applied here. In a poll, a stick's two axes given one after the other
    /// are one movement.
    void MoveGamepadAxis(GamepadAxis axis, float value, int pad = 0) {
        const auto number = static_cast<std::uint32_t>(axis);
        if (number < detail::PadAxisCount && detail::IsFinite(value) && detail::IsPad(pad)) {
            const float lowest = number < detail::StickAxisCount ? -1.0F : 0.0F;
            SetPadAxis(number, pad, detail::Greater(lowest, detail::Lesser(value, 1.0F)));
        }
    }

    /// Losing focus releases what is held, and pads read as untouched until it returns.
    void SetFocused(bool focused) {
        Set(detail::UnfocusedCode, !focused);
        Release(1, focused ? 1 : detail::UnfocusedCode);
        ReportPads();
    }

    /// Releases whatever is held, with the usual edges.
    void ReleaseAll() {
        Release(1, detail::UnfocusedCode);
        for (detail::RawPad& raw : pads_) {
            raw = {raw.connected, {}, {}};
        }
        ReportPads();
        Release(detail::FirstPadCode, detail::ButtonCodeCount); // a replay's pads
    }

    // Settings. Made outside a poll, they take effect as the next begins, so that a whole frame sees their edges.

    /// While a UI has the keyboard, keys are released and the game hears no key or text.
    void SetKeyboardCaptured(bool captured) {
        if (std::exchange(keyboardCaptured_, captured) != captured) {
            Settle();
        }
    }

    /// While a UI has the mouse, its buttons are released and the game hears only its movement.
    void SetMouseCaptured(bool captured) {
        if (std::exchange(mouseCaptured_, captured) != captured) {
            Settle();
        }
    }

    /// The share of a stick's and a trigger's travel that reads as zero: by default 0.15 and 0.05.
    void SetDeadZones(float stick, float trigger) {
        for (const float zone : {stick, trigger}) {
            if (!detail::IsFinite(zone) || zone < 0 || zone >= 1) {
                detail::Misuse({"SetDeadZones: a dead zone must be at least 0 and below 1."});
            }
        }
        stickDeadZone_ = stick;
        triggerDeadZone_ = trigger;
        Settle();
    }

private:
    friend class Input;
    friend detail::InputFrame& detail::FrameOf(InputState&) noexcept;
    friend detail::InputFrame& detail::TakeForReplay(InputState&);
    using Kind = detail::InputChange::Kind;

    enum class Driver : std::uint8_t { Live, Replay, Unknown };

    /// A stick's axis that has moved but is not yet in the frame, because the other may follow.
    struct WaitingAxis {
        int pad = -1;
        std::uint32_t number = 0;
    };

    /// The frame, for a live source to write. If a replay drove the last poll, that ends here.
    detail::InputFrame& Live() {
        if (driver_ == Driver::Unknown) {
            driver_ = Driver::Live;
            frame_.LetGo();
            frame_.snapshot.mouseKnown = false;
            ReportPads();
        }
        if (waiting_.pad >= 0) {
            const int pad = std::exchange(waiting_, {}).pad;
            pads_[pad].Report(frame_, pad, stickDeadZone_, triggerDeadZone_);
        }
        return frame_;
    }

    void StopWaiting() {
        if (waiting_.pad >= 0) {
            (void)Live();
        }
    }

    void Set(detail::ButtonCode code, bool down) { Live().Apply({down ? Kind::Press : Kind::Release, code, {}}); }

    void Release(detail::ButtonCode first, detail::ButtonCode end) {
        for (detail::ButtonCode code = first; code < end; ++code) {
            Set(code, false);
        }
    }

    template <class Change>
    void ChangePad(int pad, Change change) {
        if (detail::IsPad(pad)) {
            StopWaiting();
            const detail::RawPad before = pads_[pad];
            pads_[pad].connected = true;
            change(pads_[pad]);
            if (pads_[pad] != before || driver_ != Driver::Live) {
                pads_[pad].Report(Live(), pad, stickDeadZone_, triggerDeadZone_);
            }
        }
    }

    /// The dead zone is round, so a new X with the old Y could press a button that the stick never reached.
    void SetPadAxis(std::uint32_t number, int pad, float value) {
        detail::RawPad& raw = pads_[pad];
        if (waiting_.pad == pad && waiting_.number == (number ^ 1U)) {
            raw.axes[number] = value;
            StopWaiting();
        } else if (polling_ && number < detail::StickAxisCount && raw.axes[number] != value) {
            StopWaiting();
            raw.connected = true;
            raw.axes[number] = value;
            waiting_ = {pad, number};
        } else {
            ChangePad(pad, [&](detail::RawPad& changed) { changed.axes[number] = value; });
        }
    }

    void SetPadButton(GamepadButton button, int pad, bool down) {
        if (static_cast<std::uint32_t>(button) < detail::RealPadButtonCount) {
            ChangePad(pad, [&](detail::RawPad& raw) { raw.buttons[static_cast<std::uint32_t>(button)] = down; });
        }
    }

    void ReportPads() {
        for (int pad = 0; pad < MaxGamepads; ++pad) {
            if (pads_[pad].connected && driver_ != Driver::Replay) {
                pads_[pad].Report(Live(), pad, stickDeadZone_, triggerDeadZone_);
            }
        }
    }

    void Settle() {
        unsettled_ = !polling_;
        if (polling_) {
            Release(keyboardCaptured_ ? 1 : detail::FirstMouseCode,
                    mouseCaptured_ ? detail::UnfocusedCode : detail::FirstMouseCode);
            ReportPads();
        }
    }

    template <class Source>
    void PollFrom(Source& source) {
        const detail::Override polling(polling_, true);
        frame_.Begin();
        if (driver_ == Driver::Replay) {
            driver_ = Driver::Unknown; // until the source shows what it is
        } else if (unsettled_) {
            Settle();
        }
        source.Poll(*this);
        (void)Live();
    }

    detail::InputFrame frame_;
    detail::RawPad pads_[MaxGamepads];
    WaitingAxis waiting_;
    float stickDeadZone_ = 0.15F;
    float triggerDeadZone_ = 0.05F;
    bool keyboardCaptured_ = false;
    bool mouseCaptured_ = false;
    Driver driver_ = Driver::Live;
    bool polling_ = false;
    bool unsettled_ = false;
};

inline detail::InputFrame& detail::FrameOf(InputState& state) noexcept {
    return state.frame_;
}

/// Until another source is polled, real pads and the UI's capture have no say: the recording has had theirs.
inline detail::InputFrame& detail::TakeForReplay(InputState& state) {
    state.StopWaiting();
    state.driver_ = InputState::Driver::Replay;
    return state.frame_;
}

} // namespace troupe
