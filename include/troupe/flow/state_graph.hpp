#pragma once

#include "../core/result.hpp"
#include "detail/compiled_graph.hpp"
#include "detail/graph_builder.hpp"
#include "machine_definition.hpp"
#include "machine_library.hpp"

#include <memory>
#include <utility>

namespace troupe {

template <class Tag>
class BasicStateMachine;

/// A checked machine, ready to run. It never changes, and copies share it, across scenes and threads too.
class StateGraph {
public:
    /// An error's place is a path into the definition, such as `transitions[2].to`.
    static Result<StateGraph> Build(MachineDefinition definition, const MachineLibrary& library = {}) {
        auto graph = std::make_shared<detail::CompiledGraph>();
        graph->definition = std::move(definition);
        if (const Result<> built = detail::GraphBuilder(*graph, library).Build(); !built) {
            return built.Error();
        }
        return StateGraph(std::move(graph));
    }

    // There is no move, so that a graph is never empty.
    StateGraph(const StateGraph&) = default;
    StateGraph& operator=(const StateGraph&) = default;

    [[nodiscard]] const MachineDefinition& GetDefinition() const noexcept { return graph_->definition; }

    /// Whether both came from one `Build`.
    friend bool operator==(const StateGraph&, const StateGraph&) = default;

private:
    template <class Tag>
    friend class BasicStateMachine;
    friend class detail::ModuleRemoval;

    explicit StateGraph(std::shared_ptr<const detail::CompiledGraph> graph) noexcept : graph_(std::move(graph)) {}

    std::shared_ptr<const detail::CompiledGraph> graph_;
};

} // namespace troupe
