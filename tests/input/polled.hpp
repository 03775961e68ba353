#pragma once

#include "../support/support.hpp"

#include <troupe/input.hpp>

#include <sstream>
#include <string>

namespace test {

/// All that `Input` says, in words: `W` is held, `+W` just pressed, `-W` just released.
inline std::string DescribeInput(int precision = 2) {
    using namespace troupe;
    std::ostringstream out;
    out.precision(precision);
    const auto button = [&](const std::string& name, bool held, bool pressed, bool released) {
        out << (held ? " " + name : "") << (pressed ? " +" + name : "") << (released ? " -" + name : "");
    };
    for (auto key = Key::A; key <= Key::KeypadEqual; key = Key{static_cast<int>(key) + 1}) {
        button(InputButton(key).GetName(), Input::IsKeyPressed(key), Input::IsKeyJustPressed(key),
               Input::IsKeyJustReleased(key));
    }
    for (auto b = MouseButton::Left; b <= MouseButton::Forward; b = MouseButton{static_cast<int>(b) + 1}) {
        button(InputButton(b).GetName(), Input::IsMouseButtonPressed(b), Input::IsMouseButtonJustPressed(b),
               Input::IsMouseButtonJustReleased(b));
    }
    out << (Input::IsFocused() ? "" : " unfocused");
    for (int pad = 0; pad < MaxGamepads; ++pad) {
        button("pad" + std::to_string(pad), false, Input::IsGamepadJustConnected(pad),
               Input::IsGamepadJustDisconnected(pad));
        for (auto b = GamepadButton::South; b <= GamepadButton::RightTrigger;
             b = GamepadButton{static_cast<int>(b) + 1}) {
            button(InputButton(b).GetName() + std::to_string(pad), Input::IsGamepadButtonPressed(b, pad),
                   Input::IsGamepadButtonJustPressed(b, pad), Input::IsGamepadButtonJustReleased(b, pad));
        }
        for (int axis = 0; axis < 6; ++axis) {
            if (const float value = Input::GetGamepadAxis(GamepadAxis{axis}, pad); value != 0) {
                out << ' ' << detail::GamepadAxisNames[axis] << pad << '=' << value;
            }
        }
    }
    for (const auto& [name, v] :
         {std::pair(" move ", Input::GetMouseDelta()), std::pair(" scroll ", Input::GetScroll())}) {
        if (v != InputVector{}) {
            out << name << v.x << ',' << v.y;
        }
    }
    out << (Input::GetTypedText().empty() ? "" : " text ") << Input::GetTypedText();
    return out.str().erase(0, 1);
}

/// A state of the test's own, made current, and a source for it.
struct Polled {
    std::string Poll() {
        troupe::Input::Poll(source);
        return DescribeInput();
    }

    troupe::InputState state;
    troupe::Input::Scope scope{state};
    troupe::ScriptedInput source;
};

} // namespace test
