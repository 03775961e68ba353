#pragma once

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/type_info.hpp"
#include "../game_state.hpp"

#include <cstddef>

namespace troupe::detail {

/// Owns one state of a `StateStack`, or none.
struct StackLayer {
    StackLayer() = default;
    StackLayer(GameState* made, const TypeInfo& pushedAs) noexcept : state(made), type(&pushedAs) {}
    StackLayer(StackLayer&& other) noexcept
        : state(Exchange(other.state, nullptr)), type(other.type), covered(other.covered), held(other.held) {}
    StackLayer& operator=(StackLayer other) noexcept {
        other.state = Exchange(state, other.state);
        type = other.type;
        covered = other.covered;
        held = other.held;
        return *this;
    }
    ~StackLayer() { delete state; }

    GameState* state = nullptr;
    const TypeInfo* type = nullptr;
    bool covered = false;
    bool held = false; ///< Its scene is missing frames.
};

/// A request to a `StateStack`: so many pops, and then perhaps a push.
struct StackChange {
    std::size_t pops;
    StackLayer pushed;
};

} // namespace troupe::detail
