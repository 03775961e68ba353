#pragma once

#include "../tree.hpp"

#include "../../reflect/detail/id_table.hpp"
#include "../../scene/detail/scene_access.hpp"

#include <cstdint>

namespace troupe::edit_tools {

TROUPE_DETAIL_ONCE std::uint64_t GetTreeVersion(Scene& scene) noexcept {
    detail::SceneState& state = detail::StateOf(scene);
    return state.GetWorld().entities.Log().Version() + state.hierarchy.Log().Version() + state.hierarchy.Reorders();
}

TROUPE_DETAIL_ONCE void PlaceBefore(Entity entity, Entity next) {
    Scene& scene = entity.GetScene();
    detail::SceneState& state = detail::StateOf(scene);
    state.RequireChangeable("PlaceBefore", entity);
    const EntityId sibling = scene.GetEntity(next);
    if (sibling && next.GetParent() != entity.GetParent()) {
        state.GetWorld().checks.Report("PlaceBefore", nullptr, entity,
                                       "has another parent than the entity that is to follow it.");
    }
    if (entity != next && entity.GetParent()) {
        state.hierarchy.PlaceBefore(entity.GetId().GetIndex(), sibling ? sibling.GetIndex() : detail::Absent);
    } else if (entity != next) {
        detail::IdTable::Of(scene).PlaceBefore(entity, sibling);
    }
}

} // namespace troupe::edit_tools
