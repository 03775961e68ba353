#pragma once

#include "../../core/config.hpp"
#include "../state_graph.hpp"
#include "machine_state.hpp"

#include <string_view>

namespace troupe::detail {

/// The members of `BasicStateMachine`, which are the same for every tag.
struct MachineControl {
    [[nodiscard]] static std::string_view GetState(const StateGraph& graph, const MachineState& machine) noexcept;
    [[nodiscard]] static bool IsIn(const StateGraph& graph, const MachineState& machine, std::string_view state);
    [[nodiscard]] static double GetTimeInState(const StateGraph& graph, const MachineState& machine) noexcept;
    static void GoTo(const StateGraph& graph, MachineState& machine, std::string_view state);

    /// Does nothing to a machine that is not running.
    static void Stop(MachineState& machine) noexcept;

private:
    [[nodiscard]] static StateIndex Require(const char* operation, const StateGraph& graph, std::string_view state);
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "machine_control.ipp"
#endif
