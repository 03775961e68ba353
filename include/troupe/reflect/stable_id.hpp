#pragma once

#include "../scene.hpp"
#include "detail/id_table.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A text that names the entity within its scene, and survives saving, loading and `CopyScene`. An entity gets one
/// from its file, or else at random when it is first needed.
[[nodiscard]] inline std::string GetStableId(Entity entity) {
    Scene& scene = entity.GetScene();
    detail::WorldOf(scene.GetRegistry()).checks.RequireAlive("GetStableId", nullptr, entity);
    detail::WorldOf(scene.GetRegistry()).gate.RequireThawed("GetStableId");
    return detail::IdTable::Of(scene).TextOf(entity);
}

/// Null if no living entity has it.
[[nodiscard]] inline Entity FindByStableId(const Scene& scene, std::string_view id) {
    const auto* const table = scene.GetRegistry().TryGetResource<detail::IdTable>();
    return scene.GetEntity(table != nullptr ? table->Find(id) : EntityId());
}

/// The entities that have no parent, in the order in which they are saved. A new one comes after those listed before.
[[nodiscard]] inline std::vector<Entity> GetRootEntities(Scene& scene) {
    detail::WorldOf(scene.GetRegistry()).gate.RequireThawed("GetRootEntities");
    std::vector<Entity> roots;
    for (const EntityId id : detail::IdTable::Of(scene).Roots()) {
        roots.push_back(scene.GetEntity(id));
    }
    return roots;
}

} // namespace troupe
