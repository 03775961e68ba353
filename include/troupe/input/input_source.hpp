#pragma once

/// @file
/// `InputSource`, the base of everything that gives input. Include `<troupe/input.hpp>`.

#include "input_state.hpp"

namespace troupe {

/// Where input comes from: a window, a recording or a test. troupe has `GlfwInput`, `SdlInput`, `InputReplay` and
/// `ScriptedInput`. For any other, derive from this class, and give your object to `Input::Poll` once a frame.
///
/// ```cpp
/// struct MyInput : InputSource {
///     void Poll(InputState& state) override {
///         state.PressKey(Key::W);
///         state.MoveMouse(10, 20);
///     }
/// };
/// ```
class InputSource {
public:
    /// A source may be deleted through a pointer to this class.
    virtual ~InputSource() = default;

    /// Tells `state` what has happened since the last call, in order. `Input::Poll` calls it.
    virtual void Poll(InputState& state) = 0;

protected:
    /// @{
    /// Only a derived class can be made or copied, so that a source is never sliced.
    InputSource() = default;
    InputSource(const InputSource&) = default;
    InputSource& operator=(const InputSource&) = default;
    /// @}
};

} // namespace troupe
