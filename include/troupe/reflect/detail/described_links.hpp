#pragma once

#include "../../links/detail/link_set.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "../type_description.hpp"

#include <cstdint>
#include <vector>

// Links of described kinds, between entities.
namespace troupe::detail {

/// Null if the scene has never had a link.
inline const LinkSet* LinksOf(const Scene& scene) noexcept {
    return LinkSet::Of(StateOf(scene));
}

/// Null if the scene has never had one of this kind.
inline LinkTable* LinksOf(const Scene& scene, const TypeDescription& type) noexcept {
    return LinksOf(scene) != nullptr ? LinksOf(scene)->Find(*type.internal.info) : nullptr;
}

/// The data of the link between two living entities, or null.
inline void* FindLink(const Scene& scene, const TypeDescription& type, EntityId source, EntityId target) noexcept {
    const LinkTable* const table = LinksOf(scene, type);
    const std::uint32_t link = table != nullptr ? table->Find(source.GetIndex(), target.GetIndex()) : Absent;
    return link != Absent ? table->Data().Address(link) : nullptr;
}

/// The entities at the other ends of those in one of an entity's lists. It may be dead, and `type` may be null.
inline std::vector<Entity> FarEnds(Entity entity, const TypeDescription* type, LinkTable::Side side) {
    std::vector<Entity> ends;
    if (const LinkTable* const table =
            type != nullptr && entity.IsAlive() ? LinksOf(entity.GetScene(), *type) : nullptr) {
        const EntityTable& entities = WorldOf(entity.GetScene().GetRegistry()).entities;
        for (std::uint32_t link = table->First(side, entity.GetId().GetIndex()); link != Absent;
             link = table->Next(side, link)) {
            const std::uint32_t end = side == LinkTable::From ? table->Target(link) : table->Source(link);
            ends.push_back(entity.GetScene().GetEntity(entities.IdAt(end)));
        }
    }
    return ends;
}

} // namespace troupe::detail
