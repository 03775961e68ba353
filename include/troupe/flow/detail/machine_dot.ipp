#pragma once

#include "../machine_dot.hpp"

#include "dot_writer.hpp"

#include <string>

namespace troupe {

TROUPE_DETAIL_ONCE std::string ToDot(const StateGraph& graph) {
    return detail::DotWriter(graph.GetDefinition()).Write();
}

} // namespace troupe
