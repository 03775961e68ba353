#pragma once

#include "../scene.hpp"
#include "data_value.hpp"
#include "detail/blueprint.hpp"
#include "detail/part.hpp"

#include <memory>
#include <string>
#include <vector>

// Components that remember what an entity's file said, so that saving it again loses nothing.
namespace troupe {

namespace detail {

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

} // namespace detail

/// The absolute path, as UTF-8, of the prefab whose instance this entity is the root of; or an empty string.
[[nodiscard]] inline std::string GetPrefabPath(Entity entity) {
    const auto* const link = entity.TryGetComponent<const detail::PrefabLink>();
    return link != nullptr ? link->prefab->files.front() : std::string();
}

/// Makes an instance into ordinary entities, which are saved in full. False if the entity is not the root of one.
inline bool UnpackPrefab(Entity entity) {
    return entity.RemoveComponent<detail::PrefabLink>();
}

} // namespace troupe
