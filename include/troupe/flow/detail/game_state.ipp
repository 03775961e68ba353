#pragma once

#include "../game_state.hpp"

#include "../../core/misuse.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE StateStack& GameState::GetStack() const {
    if (stack_ == nullptr) {
        detail::Misuse({"GameState::GetStack: this state is not on a stack: its constructor is still running, or it ",
                        "was not made by Push or Replace. Do this in OnEnter."});
    }
    return *stack_;
}

} // namespace troupe
