#pragma once

#include "../../input/gamepad.hpp"
#include "../../input/input_state.hpp"
#include "glfw_api.hpp"

namespace troupe::detail {

inline int CountGlfwPads() {
    int count = 0;
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        GLFWgamepadstate pad;
        count += glfwGetGamepadState(joystick, &pad) == GLFW_TRUE ? 1 : 0;
    }
    return count;
}

inline void ApplyGlfwPad(InputState& state, const GLFWgamepadstate& glfw, int pad) {
    using enum GamepadButton;
    constexpr GamepadButton buttons[GLFW_GAMEPAD_BUTTON_LAST + 1] = {
        South, East,      West,       North,  LeftShoulder, RightShoulder, Back,    Start,
        Guide, LeftStick, RightStick, DpadUp, DpadRight,    DpadDown,      DpadLeft};
    for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; ++i) {
        glfw.buttons[i] == GLFW_PRESS ? state.PressGamepadButton(buttons[i], pad)
                                      : state.ReleaseGamepadButton(buttons[i], pad);
    }
    // GLFW has down positive, and triggers that rest at -1; but one that the pad lacks stays at 0.
    const auto trigger = [&](int axis) { return glfw.axes[axis] == 0 ? 0 : (glfw.axes[axis] + 1) / 2; };
    state.MoveGamepadAxis(GamepadAxis::LeftX, glfw.axes[GLFW_GAMEPAD_AXIS_LEFT_X], pad);
    state.MoveGamepadAxis(GamepadAxis::LeftY, -glfw.axes[GLFW_GAMEPAD_AXIS_LEFT_Y], pad);
    state.MoveGamepadAxis(GamepadAxis::RightX, glfw.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], pad);
    state.MoveGamepadAxis(GamepadAxis::RightY, -glfw.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y], pad);
    state.MoveGamepadAxis(GamepadAxis::LeftTrigger, trigger(GLFW_GAMEPAD_AXIS_LEFT_TRIGGER), pad);
    state.MoveGamepadAxis(GamepadAxis::RightTrigger, trigger(GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER), pad);
}

} // namespace troupe::detail
