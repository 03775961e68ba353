#pragma once

#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/entity_set.hpp"
#include "../../reflect/detail/instance_table.hpp"
#include "../../scene.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace troupe::detail {

/// The record of a prefab that an entity was made from.
struct Origin {
    /// It has no prefab if the entity has no origin.
    explicit Origin(Entity entity) {
        for (PrefabLink& around : entity ? InstanceTable::Touching(entity.GetScene(), EntitySet({entity.GetId()}))
                                         : std::vector<PrefabLink>()) {
            if (around.members.size() > link.members.size()) {
                link = std::move(around);
            }
        }
        number = static_cast<std::size_t>(std::ranges::find(link.members, entity.GetId()) - link.members.begin());
    }

    /// False for a placeholder too.
    [[nodiscard]] bool IsKnown() const noexcept { return link.prefab != nullptr && link.prefab->fault.empty(); }

    [[nodiscard]] const Blueprint::Record& Record() const noexcept { return link.prefab->records[number]; }

    PrefabLink link;
    std::size_t number = 0;
};

} // namespace troupe::detail
