#pragma once

#include "../state_graph.hpp"
#include "compiled_graph.hpp"

namespace troupe::detail {

/// Opens a `StateGraph` to the code that runs it.
struct GraphAccess {
    [[nodiscard]] static const CompiledGraph& Of(const StateGraph& graph) noexcept {
        return *static_cast<const CompiledGraph*>(graph.graph_.Get());
    }
};

} // namespace troupe::detail
