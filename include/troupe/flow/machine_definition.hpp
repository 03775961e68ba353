/// @file
/// `MachineDefinition`, a state machine as data, with its states and transitions. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../scene.hpp"
#include "state_action.hpp"
#include "state_condition.hpp"

#include <string>
#include <vector>

namespace troupe {

/// One state of a `MachineDefinition`.
///
/// Nested states start and tick from the outside in, and stop from the inside out. Every state that starts also stops,
/// once: on a transition, or when the machine ends. In the second case its stop action must not throw.
struct StateDefinition {
    std::string name{};   ///< It must be unique in the machine, and neither empty nor `AnyState`.
    std::string parent{}; ///< The state that this one is nested in, or empty at the top.
    StateAction start{};  ///< Runs as the machine enters the state.
    StateAction tick{};   ///< Runs in each tick that leaves the machine in the state, after any transition.
    StateAction stop{};   ///< Runs as the machine leaves the state.
};

/// As a transition's `from`, makes it apply in every state. It does not fire while the machine is in its target.
inline constexpr const char* AnyState = "*";

/// One transition of a `MachineDefinition`. At most one fires in a tick.
struct TransitionDefinition {
    std::string from{}; ///< The state in which it applies, with all those nested in that; or `AnyState`.
    std::string to{};   ///< The state that it enters. If that is `from`, the state stops and starts again.
    std::vector<StateCondition> when{}; ///< All of these must hold. With none, it always fires.
    int priority = 0;                   ///< The highest wins, and on a tie the one that is listed first.
    bool innermost = false;             ///< Whether `When::After` times the innermost state, in place of `from`.
};

/// A state machine as data. `StateGraph::Build` checks it, and a `StateMachine` runs the graph that results.
///
/// ```cpp
/// MachineDefinition lamp{.states = {{.name = "Off"}, {.name = "On"}},
///                        .transitions = {{"Off", "On", {When::JustPressed(Key::Space)}},
///                                        {"On", "Off", {When::After(5)}}}};
/// ```
struct MachineDefinition {
    /// Copies the states and transitions of `inner` into this machine's `state`, and returns this definition.
    ///
    /// The copied states are named `state/name`. Transitions from `AnyState` become ones from `state`, with `innermost`
    /// set, so the inner machine keeps its timing.
    MachineDefinition& Nest(std::string state, MachineDefinition inner);

    std::string name{};          ///< A label for pictures and editors. It may be empty.
    Phase phase = Phase::Update; ///< The phase in which the machine ticks.

    /// The first that is listed at the top is where the machine starts. Entering a state enters the first one inside
    /// it.
    std::vector<StateDefinition> states{};

    /// The ways from one state to another. Their order breaks ties of priority.
    std::vector<TransitionDefinition> transitions{};
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/machine_definition.ipp"
#endif
