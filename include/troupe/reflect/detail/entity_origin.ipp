#pragma once

#include "../entity_origin.hpp"

#include "instance_table.hpp"

#include <string>

namespace troupe {

namespace detail {

/// Null unless the entity is the root of an instance.
inline InstanceTable* TableWithRoot(Entity entity) {
    InstanceTable* const table = entity.IsAlive() ? InstanceTable::TryOf(entity.GetScene()) : nullptr;
    return table != nullptr && table->IsRoot(entity) ? table : nullptr;
}

} // namespace detail

TROUPE_DETAIL_ONCE std::string GetPrefabPath(Entity entity) {
    const detail::InstanceTable* const table = detail::TableWithRoot(entity);
    return table != nullptr ? table->Get(entity).prefab->files.front() : std::string();
}

TROUPE_DETAIL_ONCE bool UnpackPrefab(Entity entity) {
    detail::InstanceTable* const table = detail::TableWithRoot(entity);
    if (table != nullptr) {
        detail::StateOf(entity.GetScene()).RequireChangeable("UnpackPrefab", entity);
        table->Remove(entity);
    }
    return table != nullptr;
}

} // namespace troupe
