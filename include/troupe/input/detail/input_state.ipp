#pragma once

#include "../input_state.hpp"

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/code_point.hpp"
#include "../../core/detail/number.hpp"
#include "../../core/misuse.hpp"

#include <cstdint>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE void InputState::PressKey(Key key) {
    Set(keyboardCaptured_ ? 0 : detail::CodeOf(key), true);
}

TROUPE_DETAIL_ONCE void InputState::ReleaseKey(Key key) {
    Set(detail::CodeOf(key), false);
}

TROUPE_DETAIL_ONCE void InputState::TypeText(std::string_view text) {
    while (!text.empty() && !keyboardCaptured_) {
        Live().Apply({Kind::Character, detail::TakeUtf8(text), {}});
    }
}

TROUPE_DETAIL_ONCE void InputState::PressMouseButton(MouseButton button) {
    Set(mouseCaptured_ ? 0 : detail::CodeOf(button), true);
}

TROUPE_DETAIL_ONCE void InputState::ReleaseMouseButton(MouseButton button) {
    Set(detail::CodeOf(button), false);
}

TROUPE_DETAIL_ONCE void InputState::MoveMouse(float x, float y) {
    Live().Apply({Kind::Move, 0, {x, y}});
}

TROUPE_DETAIL_ONCE void InputState::PlaceMouse(float x, float y) {
    Live().Apply({Kind::Place, 0, {x, y}});
}

TROUPE_DETAIL_ONCE void InputState::Scroll(float x, float y) {
    Live().Apply({Kind::Scroll, 0, mouseCaptured_ ? InputVector{} : InputVector{x, y}});
}

TROUPE_DETAIL_ONCE void InputState::ConnectGamepad(int pad) {
    if (detail::IsPad(pad)) {
        SetPad(pad, ConnectedPad(pad));
    }
}

TROUPE_DETAIL_ONCE void InputState::DisconnectGamepad(int pad) {
    if (detail::IsPad(pad)) {
        SetPad(pad, {});
    }
}

TROUPE_DETAIL_ONCE void InputState::PressGamepadButton(GamepadButton button, int pad) {
    SetPadButton(button, pad, true);
}

TROUPE_DETAIL_ONCE void InputState::ReleaseGamepadButton(GamepadButton button, int pad) {
    SetPadButton(button, pad, false);
}

TROUPE_DETAIL_ONCE void InputState::MoveGamepadAxis(GamepadAxis axis, float value, int pad) {
    const auto number = static_cast<std::uint32_t>(axis);
    if (number < detail::PadAxisCount && detail::IsFinite(value) && detail::IsPad(pad)) {
        const float lowest = number < detail::StickAxisCount ? -1.0F : 0.0F;
        SetPadAxis(number, pad, detail::Greater(lowest, detail::Lesser(value, 1.0F)));
    }
}

TROUPE_DETAIL_ONCE void InputState::SetFocused(bool focused) {
    Set(detail::UnfocusedCode, !focused);
    Release(1, focused ? 1 : detail::UnfocusedCode);
    ReportPads();
}

TROUPE_DETAIL_ONCE void InputState::ReleaseAll() {
    Release(1, detail::UnfocusedCode);
    for (detail::RawPad& raw : pads_) {
        raw = {raw.connected, {}, {}};
    }
    ReportPads();
    Release(detail::FirstPadCode, detail::ButtonCodeCount); // a replay's pads
}

TROUPE_DETAIL_ONCE void InputState::SetKeyboardCaptured(bool captured) {
    if (std::exchange(keyboardCaptured_, captured) != captured) {
        Settle();
    }
}

TROUPE_DETAIL_ONCE void InputState::SetMouseCaptured(bool captured) {
    if (std::exchange(mouseCaptured_, captured) != captured) {
        Settle();
    }
}

TROUPE_DETAIL_ONCE void InputState::SetDeadZones(float stick, float trigger) {
    const auto isValid = [](float zone) { return detail::IsFinite(zone) && zone >= 0 && zone < 1; };
    if (!isValid(stick) || !isValid(trigger)) {
        detail::Misuse({"SetDeadZones: a dead zone must be at least 0 and below 1."});
    }
    stickDeadZone_ = stick;
    triggerDeadZone_ = trigger;
    Settle();
}

TROUPE_DETAIL_ONCE detail::InputFrame& InputState::Live() {
    if (driver_ == Driver::Unknown) {
        driver_ = Driver::Live;
        frame_.LetGo();
        frame_.snapshot.mouseKnown = false;
        ReportPads();
    }
    if (waiting_.pad >= 0) {
        const int pad = waiting_.pad;
        waiting_ = {};
        pads_[pad].Report(frame_, pad, stickDeadZone_, triggerDeadZone_);
    }
    return frame_;
}

TROUPE_DETAIL_ONCE void InputState::StopWaiting() {
    if (waiting_.pad >= 0) {
        (void)Live();
    }
}

TROUPE_DETAIL_ONCE void InputState::Set(detail::ButtonCode code, bool down) {
    Live().Apply({down ? Kind::Press : Kind::Release, code, {}});
}

TROUPE_DETAIL_ONCE void InputState::Release(detail::ButtonCode first, detail::ButtonCode end) {
    for (detail::ButtonCode code = first; code < end; ++code) {
        Set(code, false);
    }
}

TROUPE_DETAIL_ONCE detail::RawPad InputState::ConnectedPad(int pad) const noexcept {
    detail::RawPad raw = pads_[pad];
    raw.connected = true;
    return raw;
}

TROUPE_DETAIL_ONCE void InputState::SetPad(int pad, const detail::RawPad& raw) {
    StopWaiting();
    const bool changed = pads_[pad] != raw;
    pads_[pad] = raw;
    if (changed || driver_ != Driver::Live) {
        pads_[pad].Report(Live(), pad, stickDeadZone_, triggerDeadZone_);
    }
}

TROUPE_DETAIL_ONCE void InputState::SetPadAxis(std::uint32_t number, int pad, float value) {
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
        detail::RawPad moved = ConnectedPad(pad);
        moved.axes[number] = value;
        SetPad(pad, moved);
    }
}

TROUPE_DETAIL_ONCE void InputState::SetPadButton(GamepadButton button, int pad, bool down) {
    if (static_cast<std::uint32_t>(button) < detail::RealPadButtonCount && detail::IsPad(pad)) {
        detail::RawPad raw = ConnectedPad(pad);
        raw.buttons[static_cast<std::uint32_t>(button)] = down;
        SetPad(pad, raw);
    }
}

TROUPE_DETAIL_ONCE void InputState::ReportPads() {
    for (int pad = 0; pad < MaxGamepads; ++pad) {
        if (pads_[pad].connected && driver_ != Driver::Replay) {
            pads_[pad].Report(Live(), pad, stickDeadZone_, triggerDeadZone_);
        }
    }
}

TROUPE_DETAIL_ONCE void InputState::Settle() {
    unsettled_ = !polling_;
    if (polling_) {
        Release(keyboardCaptured_ ? 1 : detail::FirstMouseCode,
                mouseCaptured_ ? detail::UnfocusedCode : detail::FirstMouseCode);
        ReportPads();
    }
}

TROUPE_DETAIL_ONCE void InputState::BeginPoll() {
    frame_.Begin();
    if (driver_ == Driver::Replay) {
        driver_ = Driver::Unknown; // until the source shows what it is
    } else if (unsettled_) {
        Settle();
    }
}

TROUPE_DETAIL_ONCE detail::InputFrame& detail::FrameOf(InputState& state) noexcept {
    return state.frame_;
}

TROUPE_DETAIL_ONCE detail::InputFrame& detail::TakeForReplay(InputState& state) {
    state.StopWaiting();
    state.driver_ = InputState::Driver::Replay;
    return state.frame_;
}

} // namespace troupe
