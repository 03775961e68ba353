#pragma once

#include "../../core/result.hpp"
#include "blueprint.hpp"

#include <memory>
#include <vector>

namespace troupe::detail {

/// What a `Prefab` holds.
struct LoadedPrefab {
    std::shared_ptr<const Blueprint> blueprint;
    std::vector<DataError> warnings;
};

} // namespace troupe::detail
