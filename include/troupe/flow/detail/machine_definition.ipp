#pragma once

#include "../machine_definition.hpp"

#include "../../core/misuse.hpp"

#include <string>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE MachineDefinition& MachineDefinition::Nest(std::string state, MachineDefinition inner) {
    const auto within = [&state](const std::string& innerName) {
        return innerName.empty() || innerName == AnyState ? state : detail::Join({state, "/", innerName});
    };
    for (StateDefinition& each : inner.states) {
        each.name = within(each.name);
        each.parent = within(each.parent);
        states.push_back(std::move(each));
    }
    for (TransitionDefinition& each : inner.transitions) {
        each.innermost = each.innermost || each.from == AnyState;
        each.from = within(each.from);
        each.to = within(each.to);
        transitions.push_back(std::move(each));
    }
    return *this;
}

} // namespace troupe
