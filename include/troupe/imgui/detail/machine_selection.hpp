#pragma once

#include <cstddef>

namespace troupe::imgui_detail {

/// The state or transition that is being edited, by its place in the definition.
struct MachineSelection {
    bool isTransition = false;
    std::size_t index = ~std::size_t{0};
};

} // namespace troupe::imgui_detail
