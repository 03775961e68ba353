#pragma once

#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/instance_table.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "stored_links.hpp"
#include "stored_parts.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace troupe::detail {

/// All that a level's file says of one entity. Other entities go by their ids, which undo brings back.
struct StoredEntity {
    /// Of one that does not exist.
    StoredEntity() = default;

    StoredEntity(Entity entity, const PartIndex& index)
        : exists(true), isEnabled(entity.IsEnabledSelf()), name(entity.GetName()), parent(entity.GetParent()) {
        Scene& scene = entity.GetScene();
        const SceneState& state = StateOf(scene);
        const std::uint32_t sibling = state.hierarchy.NextSibling(entity.GetId().GetIndex());
        next = sibling != Absent ? state.GetWorld().entities.IdAt(sibling) : EntityId();
        IdTable& ids = IdTable::Of(scene);
        stableId = ids.TextOf(entity);
        isIdRandom = ids.IsRandom(entity);
        rank = ids.RankOf(entity);
        if (const InstanceTable* const table = InstanceTable::TryOf(scene); table != nullptr && table->IsRoot(entity)) {
            instance = table->Get(entity);
        }
        parts = StoredParts(entity, index, lost);
        links = StoreLinks(entity, index, lost);
    }

    [[nodiscard]] bool HasSamePlace(const StoredEntity& other) const noexcept {
        return exists == other.exists && parent == other.parent && next == other.next && rank == other.rank;
    }

    [[nodiscard]] bool HasSameInstance(const StoredEntity& other) const {
        return instance.prefab == other.instance.prefab && instance.members == other.instance.members &&
               instance.orphans == other.instance.orphans;
    }

    [[nodiscard]] bool HasSameContents(const StoredEntity& other) const {
        return exists == other.exists && isEnabled == other.isEnabled && name == other.name && parts == other.parts &&
               links == other.links && HasSameInstance(other);
    }

    /// Gives a living entity what differs from `present`, apart from its place, its links and its parts.
    void RestoreIdentity(Entity entity, const StoredEntity& present) const {
        Scene& scene = entity.GetScene();
        if (rank != present.rank) {
            IdTable::Of(scene).SetRank(entity, rank);
        }
        if (!present.exists) {
            IdTable::Of(scene).Reinstate(entity, stableId, isIdRandom);
        }
        if (!present.exists || !HasSameInstance(present)) {
            if (instance.prefab != nullptr) {
                InstanceTable::Of(scene).Set(instance);
            } else {
                InstanceTable::Of(scene).Remove(entity);
            }
        }
        if (name != present.name) {
            entity.SetName(name);
        }
        if (isEnabled != present.isEnabled) {
            entity.SetEnabled(isEnabled);
        }
    }

    bool exists = false;
    bool isEnabled = true;
    bool isIdRandom = false;
    std::string name;
    std::string stableId;
    IdTable::Rank rank;
    EntityId parent;
    EntityId next;       ///< Its next sibling.
    PrefabLink instance; ///< It has no prefab unless the entity is the root of an instance.
    StoredParts parts;
    std::vector<StoredLink> links;
    std::vector<std::string> lost; ///< The types that are not stored.
};

} // namespace troupe::detail
