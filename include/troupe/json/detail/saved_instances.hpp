#pragma once

#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/entity_set.hpp"
#include "../../reflect/detail/instance_table.hpp"
#include "../../scene.hpp"
#include "save_target.hpp"

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace troupe::detail {

/// The instances that have a part in some entities, as a file of those entities must treat them.
class SavedInstances {
public:
    /// With no `target` there are none.
    SavedInstances(Scene& scene, const EntitySet& saved, SaveTarget* target) : table_(InstanceTable::TryOf(scene)) {
        for (PrefabLink& link : target != nullptr ? InstanceTable::Touching(scene, saved) : std::vector<PrefabLink>()) {
            Sort(std::move(link), saved, *target);
        }
    }

    /// Those that are written as instances, unless they are within another of these.
    std::vector<PrefabLink> kept;

    /// Those of prefabs that hold the file, which would otherwise contain itself. Their roots need not be saved. The
    /// instances that such a prefab has inside it are in one of these lists too.
    std::vector<PrefabLink> unpacked;

private:
    void Sort(PrefabLink link, const EntitySet& saved, SaveTarget& target) {
        if (!target.IsIn(*link.prefab)) {
            if (saved.Find(link.root) != Absent) {
                kept.push_back(std::move(link));
            }
            return;
        }
        for (const Blueprint::Instance& inner : link.prefab->instances) {
            const auto members = std::span(link.members).subspan(inner.first, inner.prefab->records.size());
            PrefabLink within{
                members[inner.prefab->Root()], inner.prefab, {members.begin(), members.end()}, inner.orphans};
            if (within.root == link.root || !table_->IsRoot(within.root)) { // otherwise it has a link of its own
                Blueprint::PointAt(link.members, within.orphans);
                Sort(std::move(within), saved, target);
            }
        }
        unpacked.push_back(std::move(link));
    }

    const InstanceTable* table_;
};

} // namespace troupe::detail
