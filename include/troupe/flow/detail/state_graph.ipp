#pragma once

#include "../state_graph.hpp"

#include "compiled_graph.hpp"
#include "graph_builder.hpp"

#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE StateGraph::StateGraph(const detail::CompiledGraph* made)
    : graph_(detail::SharedObject::Own(made)) {}

TROUPE_DETAIL_ONCE Result<StateGraph> StateGraph::BuildFor(const void* module, MachineDefinition& definition,
                                                           const MachineLibrary& library) {
    auto* const compiled = ::new detail::CompiledGraph;
    const StateGraph graph(compiled);
    compiled->module = module;
    compiled->definition = std::move(definition);
    if (const Result<> built = detail::GraphBuilder(*compiled, library).Build(); !built) {
        return built.Error();
    }
    return graph;
}

TROUPE_DETAIL_ONCE const MachineDefinition& StateGraph::GetDefinition() const noexcept {
    return static_cast<const detail::CompiledGraph*>(graph_.Get())->definition;
}

} // namespace troupe
