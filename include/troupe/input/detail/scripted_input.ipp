#pragma once

#include "../scripted_input.hpp"

#include "../../core/detail/buffer.hpp"

#include <string>
#include <string_view>

namespace troupe {

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Press(Key key) {
    return Add(Kind::PressKey, static_cast<int>(key));
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Press(MouseButton button) {
    return Add(Kind::PressMouse, static_cast<int>(button));
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Press(GamepadButton button, int pad) {
    return Add(Kind::PressPad, static_cast<int>(button), pad);
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Release(Key key) {
    return Add(Kind::ReleaseKey, static_cast<int>(key));
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Release(MouseButton button) {
    return Add(Kind::ReleaseMouse, static_cast<int>(button));
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Release(GamepadButton button, int pad) {
    return Add(Kind::ReleasePad, static_cast<int>(button), pad);
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Tap(Key key) {
    return Press(key).Release(key);
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Tap(MouseButton button) {
    return Press(button).Release(button);
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Tap(GamepadButton button, int pad) {
    return Press(button, pad).Release(button, pad);
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::MoveMouse(float x, float y) {
    return Add(Kind::MoveMouse, 0, 0, {x, y});
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::PlaceMouse(float x, float y) {
    return Add(Kind::PlaceMouse, 0, 0, {x, y});
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Scroll(float x, float y) {
    return Add(Kind::Scroll, 0, 0, {x, y});
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is public
TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::TypeText(std::string text) {
    const Step step{writeFrame_, Kind::Type, 0, 0, {}, text_.size(), text.size()};
    text_ += std::string_view(text);
    steps_.push_back(step);
    return *this;
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::SetFocused(bool focused) {
    return Add(Kind::Focus, focused ? 1 : 0);
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::ConnectGamepad(int pad) {
    return Add(Kind::Connect, 0, pad);
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::DisconnectGamepad(int pad) {
    return Add(Kind::Disconnect, 0, pad);
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::MoveGamepadAxis(GamepadAxis axis, float value, int pad) {
    return Add(Kind::MoveAxis, static_cast<int>(axis), pad, {value, 0});
}

TROUPE_DETAIL_ONCE void ScriptedInput::Play(InputState& state) {
    while (next_ < steps_.size() && steps_[next_].frame <= pollFrame_) {
        Run(steps_[next_++], state);
    }
    if (next_ == steps_.size()) {
        steps_.clear();
        text_.clear();
        next_ = 0;
    }
    writeFrame_ = detail::Greater(writeFrame_, ++pollFrame_);
}

TROUPE_DETAIL_ONCE ScriptedInput& ScriptedInput::Add(Kind kind, int code, int pad, InputVector value) {
    steps_.push_back({writeFrame_, kind, code, pad, value, 0, 0});
    return *this;
}

TROUPE_DETAIL_ONCE void ScriptedInput::Run(const Step& step, InputState& state) const {
    switch (step.kind) {
    case Kind::PressKey: return state.PressKey(Key{step.code});
    case Kind::PressMouse: return state.PressMouseButton(MouseButton{step.code});
    case Kind::PressPad: return state.PressGamepadButton(GamepadButton{step.code}, step.pad);
    case Kind::ReleaseKey: return state.ReleaseKey(Key{step.code});
    case Kind::ReleaseMouse: return state.ReleaseMouseButton(MouseButton{step.code});
    case Kind::ReleasePad: return state.ReleaseGamepadButton(GamepadButton{step.code}, step.pad);
    case Kind::MoveMouse: return state.MoveMouse(step.value.x, step.value.y);
    case Kind::PlaceMouse: return state.PlaceMouse(step.value.x, step.value.y);
    case Kind::Scroll: return state.Scroll(step.value.x, step.value.y);
    case Kind::Type: return state.TypeText({text_.data() + step.textStart, step.textSize});
    case Kind::Focus: return state.SetFocused(step.code != 0);
    case Kind::Connect: return state.ConnectGamepad(step.pad);
    case Kind::Disconnect: return state.DisconnectGamepad(step.pad);
    case Kind::MoveAxis: return state.MoveGamepadAxis(GamepadAxis{step.code}, step.value.x, step.pad);
    }
}

} // namespace troupe
