#pragma once

#include "../stable_id.hpp"

#include "id_table.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE std::string GetStableId(Entity entity) {
    Scene& scene = entity.GetScene();
    detail::WorldOf(scene.GetRegistry()).checks.RequireAlive("GetStableId", nullptr, entity);
    detail::WorldOf(scene.GetRegistry()).gate.RequireThawed("GetStableId");
    return detail::IdTable::Of(scene).TextOf(entity);
}

TROUPE_DETAIL_ONCE Entity FindByStableId(const Scene& scene, std::string_view id) {
    const auto* const table = scene.GetRegistry().TryGetResource<detail::IdTable>();
    return scene.GetEntity(table != nullptr ? table->Find(id) : EntityId());
}

TROUPE_DETAIL_ONCE std::vector<Entity> GetRootEntities(Scene& scene) {
    detail::WorldOf(scene.GetRegistry()).gate.RequireThawed("GetRootEntities");
    std::vector<Entity> roots;
    for (const EntityId id : detail::IdTable::Of(scene).Roots()) {
        roots.push_back(scene.GetEntity(id));
    }
    return roots;
}

} // namespace troupe
