#pragma once

#include "part.hpp"

#include <vector>

namespace troupe::detail {

/// A component with the parts that this build does not know, or knows only some fields of, as they were loaded. So
/// saving the entity again loses nothing.
struct KeptParts {
    std::vector<Part> parts;
};

/// Whether a kept part is a script that the entity would have, if the script existed.
inline bool IsAwaitedScript(const Part& kept) noexcept {
    return MayHoldSettings(kept) && !kept.IsKnown() && !kept.hasUnknown;
}

} // namespace troupe::detail
