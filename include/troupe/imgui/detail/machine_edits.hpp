#pragma once

#include "../../flow/machine_definition.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

// Changes to a machine's definition that keep its names in agreement.
namespace troupe::imgui_detail {

/// The state's place, or the number of states.
inline std::size_t FindState(const MachineDefinition& machine, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(machine.states, name, &StateDefinition::name) -
                                    machine.states.begin());
}

/// Also of itself. It ends even if the parents form a circle.
inline bool IsWithin(const MachineDefinition& machine, std::size_t inner, std::size_t outer) {
    for (std::size_t steps = 0; inner != outer && inner < machine.states.size() && steps < machine.states.size();
         ++steps) {
        inner = FindState(machine, machine.states[inner].parent);
    }
    return inner == outer;
}

inline bool IsFreeName(const MachineDefinition& machine, const std::string& name) {
    return !name.empty() && name != AnyState && FindState(machine, name) == machine.states.size();
}

inline void AddState(MachineDefinition& machine) {
    std::size_t number = machine.states.size() + 1;
    while (!IsFreeName(machine, "State " + std::to_string(number))) {
        ++number;
    }
    machine.states.push_back({"State " + std::to_string(number)});
}

inline void RenameState(MachineDefinition& machine, std::size_t state, const std::string& name) {
    const std::string old = machine.states[state].name;
    const auto update = [&](std::string& use) { use = use == old ? name : use; };
    for (StateDefinition& each : machine.states) {
        update(each.name);
        update(each.parent);
    }
    for (TransitionDefinition& transition : machine.transitions) {
        update(transition.from);
        update(transition.to);
    }
}

/// Its transitions go with it, and the states within it move up.
inline void RemoveState(MachineDefinition& machine, std::size_t state) {
    const StateDefinition gone = machine.states[state];
    machine.states.erase(machine.states.begin() + static_cast<std::ptrdiff_t>(state));
    for (StateDefinition& each : machine.states) {
        each.parent = each.parent == gone.name ? gone.parent : each.parent;
    }
    std::erase_if(machine.transitions,
                  [&](const TransitionDefinition& each) { return each.from == gone.name || each.to == gone.name; });
}

/// Whether it is the one that starts, among those with its parent.
inline bool IsFirst(const MachineDefinition& machine, std::size_t state) {
    return &*std::ranges::find(machine.states, machine.states[state].parent, &StateDefinition::parent) ==
           &machine.states[state];
}

} // namespace troupe::imgui_detail
