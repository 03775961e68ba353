#pragma once

#include "../entity_origin.hpp"

#include "origin_components.hpp"

#include <string>

namespace troupe {

TROUPE_DETAIL_ONCE std::string GetPrefabPath(Entity entity) {
    const auto* const link = entity.TryGetComponent<const detail::PrefabLink>();
    return link != nullptr ? link->GetPrefab()->files.front() : std::string();
}

TROUPE_DETAIL_ONCE bool UnpackPrefab(Entity entity) {
    return entity.RemoveComponent<detail::PrefabLink>();
}

} // namespace troupe
