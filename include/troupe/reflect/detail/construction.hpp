#pragma once

#include "../../core/detail/gate.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "attachment.hpp"
#include "blueprint.hpp"
#include "data_editing.hpp"
#include "described_resources.hpp"
#include "id_table.hpp"
#include "instance_table.hpp"
#include "link_construction.hpp"
#include "origin_components.hpp"
#include "part.hpp"
#include "script_binding.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// New entities, which are destroyed again unless they are kept: a constructor or an observer may throw.
class Construction : Pinned {
public:
    /// `ids` is where it notes them. Each must be null.
    Construction(Scene& scene, std::span<EntityId> ids)
        : made(ids), scene_(scene), hold_(WorldOf(scene.GetRegistry()).gate) {}

    ~Construction() noexcept(false) { // NOLINT(performance-noexcept-destructor): as DeferScope
        if (!kept_) {
            CutLinks(scene_, made);
            for (const EntityId id : made) {
                scene_.GetRegistry().Destroy(id);
            }
        }
    }

    /// Parents come first, which keeps the hierarchy's checks short.
    TROUPE_DETAIL_HOT Entity Create(std::size_t number, std::string_view name, EntityId parent, bool enabled) {
        const Entity entity = scene_.CreateEntity(name);
        made[number] = entity;
        if (parent) {
            StateOf(scene_).SetParent(entity, parent);
        }
        if (!enabled) {
            entity.SetEnabled(false);
        }
        return entity;
    }

    /// The first step in making a blueprint: an entity for each record, with its roots under `parent`.
    TROUPE_DETAIL_HOT void CreateAll(const Blueprint& blueprint, EntityId parent) {
        for (const std::uint32_t number : blueprint.order) {
            const Blueprint::Record& record = blueprint.records[number];
            Create(number, record.name, record.parent != Absent ? made[record.parent] : parent, record.enabled);
        }
    }

    /// The second step: all that the entities hold. `giveParts(entity, number)` gives one the parts of its record.
    /// Links come first, so that observers find them. `fillLink` is for `GiveLinks`.
    template <class FillLink, class GiveParts>
    TROUPE_DETAIL_HOT void Furnish(const Blueprint& blueprint, const FillLink& fillLink, const GiveParts& giveParts) {
        if (!blueprint.links.empty()) {
            GiveLinks(scene_, blueprint, made, fillLink);
        }
        for (const std::uint32_t number : blueprint.order) {
            giveParts(HandleMaker<Entity>::Make(&StateOf(scene_), made[number]), number);
        }
    }

    void Keep() noexcept { kept_ = true; }

    const std::span<EntityId> made;

private:
    Scene& scene_;
    HoldUnlessFrozen hold_;
    bool kept_ = false;
};

/// Gives a blueprint's types of script their places in the scene's running order.
inline void RegisterScripts(Scene& scene, const Blueprint& blueprint) {
    for (const TypeDescription* script : blueprint.scripts) {
        (void)PoolOf(scene, *script);
    }
}

/// Gives an entity one of a record's parts, as far as this build knows it. An observer may have destroyed the entity.
inline void GivePart(Entity entity, const Part& part, const Blueprint::Record& record, std::span<const EntityId> made) {
    if (ScriptBinding::Is(part)) {
        const Part* const script = ScriptBinding::BoundBy(part, record.parts);
        ScriptBinding::Give(entity, script != nullptr ? script->type : nullptr);
    } else if (part.IsKnown() && entity.IsAlive()) {
        Give(entity, part, made);
    }
}

/// Leaves with an entity whatever its record has that this build does not know.
inline void KeepUnknownParts(Entity entity, const Blueprint::Record& record, std::span<const EntityId> made) {
    for (const Part& part : record.parts) {
        if ((!part.IsKnown() || part.hasUnknown) && entity.IsAlive()) {
            Blueprint::PointAt(made, entity.GetOrAddComponent<KeptParts>().parts.emplace_back(part).value);
        }
    }
}

inline void LinkInstance(Scene& scene, const Blueprint::Instance& instance, std::span<const EntityId> made) {
    const std::span<const EntityId> members = made.subspan(instance.first, instance.prefab->records.size());
    DataValue orphans = instance.orphans;
    Blueprint::PointAt(made, orphans);
    InstanceTable::Of(scene).Set({members[instance.prefab->Root()], instance.prefab,
                                  std::vector(members.begin(), members.end()), std::move(orphans)});
}

/// Makes the entities of a scene's file, and returns one for each record. They take its ids where those are free. The
/// blueprint loses its parts, each while it is still in the cache.
inline std::vector<EntityId> Build(Scene& scene, Blueprint& blueprint) {
    std::vector<EntityId> made(blueprint.records.size());
    Construction site(scene, made);
    RegisterScripts(scene, blueprint);
    IdTable& ids = IdTable::Of(scene);
    ids.ListRoots(); // so that those already there come first
    ids.Reserve(blueprint.order.size());
    StateOf(scene).names.Expect(blueprint.order.size());
    site.CreateAll(blueprint, {});
    for (const std::uint32_t number : blueprint.order) {
        const Blueprint::Record& record = blueprint.records[number];
        record.HasOwnId() ? ids.Offer(made[number], record.id) : ids.List(made[number]);
    }
    ids.NoteRootsListed();
    for (const Blueprint::Instance& instance : blueprint.instances) {
        LinkInstance(scene, instance, made);
    }
    const auto fillLink = [&](std::size_t number, void* at) {
        const Part& part = blueprint.links[number].part;
        Fill(*part.type, part.value, at, HostOf(scene), made);
    };
    site.Furnish(blueprint, fillLink, [&](Entity entity, std::uint32_t number) {
        Blueprint::Record& record = blueprint.records[number];
        for (const Part& part : record.parts) {
            GivePart(entity, part, record, made);
        }
        KeepUnknownParts(entity, record, made);
        record.parts = std::vector<Part>();
    });
    for (Part& resource : blueprint.resources) { // last, since a change to one could not be taken back
        Blueprint::PointAt(made, resource.value);
        if (resource.type != nullptr) {
            GiveResource(scene, *resource.type, resource.value);
        }
        KeepResource(scene, resource);
    }
    site.Keep();
    return made;
}

} // namespace troupe::detail
