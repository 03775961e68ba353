#pragma once

#include "current_input.hpp"

#include "../input_state.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE InputState& CurrentInputState() {
    ThreadInput& current = CurrentThreadInput();
    if (current.state == nullptr) {
        static thread_local struct Own {
            InputState state;
            ~Own() { ownThreadInput = ownThreadInput.state == &state ? ThreadInput{} : ownThreadInput; }
        } own; // a static scene's hooks may still ask for input after this has gone
        current.state = &own.state;
    }
    if (current.snapshot == nullptr) {
        current.snapshot = &FrameOf(*current.state).snapshot;
    }
    return *current.state;
}

} // namespace troupe::detail
