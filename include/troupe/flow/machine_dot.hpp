/// @file
/// `ToDot`, which draws a state machine for Graphviz. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "describe_condition.hpp"
#include "state_graph.hpp"

#include <string>

namespace troupe {

/// Returns the machine in Graphviz's dot language, for `dot -Tsvg` to draw. It shows nesting, priorities, conditions,
/// and the actions that have names.
[[nodiscard]] std::string ToDot(const StateGraph& graph);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/machine_dot.ipp"
#endif
