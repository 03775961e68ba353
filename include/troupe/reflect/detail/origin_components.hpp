#pragma once

#include "part.hpp"

#include <vector>

namespace troupe::detail {

/// A component with the parts that this build does not know, or knows only some fields of, as they were loaded. So
/// saving the entity again loses nothing.
struct KeptParts {
    std::vector<Part> parts;
};

} // namespace troupe::detail
