#pragma once

#include "../../core/entity_id.hpp"
#include "../data_value.hpp"
#include "blueprint.hpp"
#include "part.hpp"

#include <memory>
#include <vector>

// Components that remember what an entity's file said, so that saving it again loses nothing.
namespace troupe::detail {

/// Parts that this build does not know, or knows only some fields of, as they were loaded.
struct KeptParts {
    std::vector<Part> parts;
};

/// On the root of a prefab's instance. After `SavePrefab`, that may itself be a member of another instance.
struct PrefabLink {
    std::shared_ptr<const Blueprint> prefab;
    std::vector<EntityId> members; ///< For each of its records.
    DataValue orphans;
};

} // namespace troupe::detail
