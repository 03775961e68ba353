#pragma once

#include "input_state.hpp"

namespace troupe {

/// Where input comes from: a window, a recording, a test.
class InputSource {
public:
    virtual ~InputSource() = default;

    /// Called once a frame, by `Input::Poll`. Tell the state what has happened since the last call, in order.
    virtual void Poll(InputState& state) = 0;

protected:
    InputSource() = default;
    InputSource(const InputSource&) = default;
    InputSource& operator=(const InputSource&) = default;
};

} // namespace troupe
