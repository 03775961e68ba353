/// @file
/// `StateGraph`, a `MachineDefinition` that has been checked. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/detail/type_info.hpp"
#include "../core/result.hpp"
#include "detail/shared_object.hpp"
#include "machine_definition.hpp"
#include "machine_library.hpp"

namespace troupe {

namespace detail {
struct CompiledGraph;
struct GraphAccess;
} // namespace detail

/// A checked machine, ready for a `StateMachine` to run. It never changes, and copies share it, so any number of
/// entities, scenes and threads can use one graph.
class StateGraph {
public:
    /// Checks `definition`, and looks its names up in `library`. Returns the graph, or the first fault.
    ///
    /// An error's place is a path into the definition, such as `transitions[2].to`. A machine may have up to 1,024
    /// states nested 8 deep, 4,096 transitions, and 64 different event conditions.
    static Result<StateGraph> Build(MachineDefinition definition, const MachineLibrary& library = {}) {
        return BuildFor(&detail::thisModule, definition, library);
    }

    /// @{
    /// A copy is cheap, and shares the graph. There is no move, so a graph is never empty.
    StateGraph(const StateGraph&) = default;
    StateGraph& operator=(const StateGraph&) = default;
    /// @}

    /// Returns the definition that the graph was built from.
    [[nodiscard]] const MachineDefinition& GetDefinition() const noexcept;

    /// Returns whether both came from one call of `Build`.
    friend bool operator==(const StateGraph& a, const StateGraph& b) noexcept {
        return a.graph_.Get() == b.graph_.Get();
    }

private:
    friend struct detail::GraphAccess;

    explicit StateGraph(const detail::CompiledGraph* made);

    /// Moves from `definition`. The machines that run the graph end when `module` is removed.
    static Result<StateGraph> BuildFor(const void* module, MachineDefinition& definition,
                                       const MachineLibrary& library);

    detail::SharedObject graph_; ///< A `CompiledGraph`.
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/state_graph.ipp"
#endif
