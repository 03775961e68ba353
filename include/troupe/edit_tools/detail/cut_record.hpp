#pragma once

#include "../../reflect/detail/entity_set.hpp"
#include "../../reflect/detail/instance_table.hpp"
#include "../../reflect/type_catalog.hpp"
#include "../../scene.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail {

/// What tied some entities to the rest of their scene when they were cut, which copies of them do not hold.
class CutRecord {
public:
    CutRecord(Scene& scene, std::vector<EntityId> ids, const TypeCatalog& catalog)
        : scene_(&scene), ids_(std::move(ids)), involved_(ids_) {
        const InstanceTable* const table = InstanceTable::TryOf(scene);
        for (const EntityId id : ids_) {
            if (table != nullptr && table->IsRoot(id)) {
                const std::vector<EntityId>& members = instances_.emplace_back(table->Get(id)).members;
                involved_.insert(involved_.end(), members.begin(), members.end());
            }
        }
        std::erase(involved_, EntityId());
        memberships_ = ListMemberships(scene);
        for (const std::string& kind : catalog.GetNames(TypeDescription::Role::Link)) {
            for (const EntityId id : ids_) {
                const Entity target = scene.GetEntity(id);
                for (const Entity source : catalog.GetSources(target, kind)) {
                    links_.push_back({source, target, kind, catalog.GetLink(source, kind, target).Value()});
                }
            }
        }
    }

    /// Depth first.
    [[nodiscard]] std::span<const EntityId> GetIds() const noexcept { return ids_; }

    /// All their slots must be empty. And none may have joined another instance since, or it would be a member of two.
    [[nodiscard]] bool CanReturnTo(Scene& scene) const {
        return &scene == scene_ && std::ranges::none_of(ids_, [&scene](EntityId id) {
            return scene.FindEntityByIndex(id.GetIndex()).IsAlive();
        }) && std::ranges::includes(memberships_, ListMemberships(scene));
    }

    /// For when the entities are back with their ids. An instance regains the members that were not under its root.
    void Reconnect(Scene& scene, const TypeCatalog& catalog) const {
        for (const PrefabLink& instance : instances_) {
            if (scene.GetRegistry().IsAlive(instance.root)) {
                InstanceTable::Of(scene).Set(instance);
            }
        }
        for (const Link& link : links_) {
            const Entity source = scene.GetEntity(link.source);
            const Entity target = scene.GetEntity(link.target);
            const TypeDescription* const type = catalog.Find(link.kind);
            if (source && target && type != nullptr && !catalog.GetLink(source, link.kind, target) &&
                (!type->oneTarget || catalog.GetTargets(source, link.kind).empty())) {
                (void)catalog.Link(source, link.kind, target, link.fields);
            }
        }
    }

private:
    struct Link {
        EntityId source;
        EntityId target;
        std::string kind;
        DataValue fields;
    };

    /// The root of a living instance, and one of its members that is involved.
    using Memberships = std::set<std::pair<std::uint64_t, std::uint64_t>>;

    [[nodiscard]] Memberships ListMemberships(Scene& scene) const {
        Memberships memberships;
        const EntitySet involved(involved_);
        for (const PrefabLink& instance : InstanceTable::Touching(scene, involved)) {
            for (const EntityId member : instance.members) {
                if (involved.Find(member) != Absent) {
                    memberships.emplace(instance.root.ToInteger(), member.ToInteger());
                }
            }
        }
        return memberships;
    }

    const Scene* scene_; ///< It is only compared.
    std::vector<EntityId> ids_;
    std::vector<PrefabLink> instances_; ///< Those whose roots were cut.
    std::vector<EntityId> involved_;    ///< The ids, and the members of those instances.
    Memberships memberships_;
    std::vector<Link> links_; ///< Those to the entities.
};

} // namespace troupe::detail
