#pragma once

#include "machine_control.hpp"

#include "../../core/misuse.hpp"
#include "graph_access.hpp"
#include "graph_binding.hpp"

#include <string_view>

namespace troupe::detail {

TROUPE_DETAIL_ONCE std::string_view MachineControl::GetState(const StateGraph& graph,
                                                             const MachineState& machine) noexcept {
    return machine.current != 0 ? graph.GetDefinition().states[machine.current - 1U].name : std::string_view();
}

TROUPE_DETAIL_ONCE bool MachineControl::IsIn(const StateGraph& graph, const MachineState& machine,
                                             std::string_view state) {
    return GraphAccess::Of(graph).IsWithin(machine.current, Require("IsIn", graph, state));
}

TROUPE_DETAIL_ONCE double MachineControl::GetTimeInState(const StateGraph& graph,
                                                         const MachineState& machine) noexcept {
    return GraphBinding::TimeInState(GraphAccess::Of(graph), machine);
}

TROUPE_DETAIL_ONCE void MachineControl::GoTo(const StateGraph& graph, MachineState& machine, std::string_view state) {
    const StateIndex goal = Require("GoTo", graph, state);
    if (machine.requestCount == 0 || machine.requests[machine.requestCount - 1] != goal) {
        if (machine.requestCount < MachineState::MaxRequests) {
            ++machine.requestCount;
        }
        machine.requests[machine.requestCount - 1] = goal;
    }
    if (machine.binding != nullptr) {
        machine.chunk->diverted |= machine.Bit();
    }
}

TROUPE_DETAIL_ONCE void MachineControl::Stop(MachineState& machine) noexcept {
    if (machine.binding != nullptr) {
        machine.binding->Stop(machine);
    }
}

TROUPE_DETAIL_ONCE StateIndex MachineControl::Require(const char* operation, const StateGraph& graph,
                                                      std::string_view state) {
    const StateIndex found = GraphAccess::Of(graph).Find(state);
    if (found == 0) {
        Misuse({"StateMachine::", operation, ": ", GraphAccess::Of(graph).Unknown(state)});
    }
    return found;
}

} // namespace troupe::detail
