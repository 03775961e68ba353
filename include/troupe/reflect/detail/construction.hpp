#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "attachment.hpp"
#include "blueprint.hpp"
#include "data_editing.hpp"
#include "id_table.hpp"
#include "origin_components.hpp"
#include "part.hpp"
#include "script_binding.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe::detail {

/// New entities, which are destroyed again unless they are kept: a constructor or an observer may throw.
class Construction : Pinned {
public:
    Construction(Scene& scene, std::size_t count)
        : made(count), scene_(scene), deferral_(scene.GetRegistry().Defer()) {}

    ~Construction() noexcept(false) { // NOLINT(performance-noexcept-destructor): as DeferScope
        for (std::size_t i = 0; !kept_ && i < made.size(); ++i) {
            scene_.GetRegistry().Destroy(made[i]);
        }
    }

    /// Parents come first, which keeps the hierarchy's checks short.
    Entity Create(std::size_t number, std::string_view name, EntityId parent, bool enabled) {
        const Entity entity = scene_.CreateEntity(name);
        made[number] = entity;
        if (parent) {
            entity.SetParent(scene_.GetEntity(parent));
        }
        if (!enabled) {
            entity.SetEnabled(false);
        }
        return entity;
    }

    void Keep() noexcept { kept_ = true; }

    std::vector<EntityId> made;

private:
    Scene& scene_;
    DeferScope deferral_;
    bool kept_ = false;
};

inline void GiveParts(Entity entity, const Blueprint::Record& record, std::span<const EntityId> made) {
    KeptParts kept;
    for (const Part& part : record.parts) {
        if (ScriptBinding::Is(part)) {
            const Part* const script = ScriptBinding::BoundBy(part, record.parts);
            ScriptBinding::Give(entity, script != nullptr ? script->type : nullptr);
        } else if (part.IsKnown() && entity.IsAlive()) { // an observer may have destroyed it
            Give(entity, part, made);
        }
        if (!part.IsKnown() || part.hasUnknown) {
            Retarget(kept.parts.emplace_back(part).value, [made](EntityId id) { return made[id.GetIndex()]; });
        }
    }
    if (!kept.parts.empty() && entity.IsAlive()) {
        entity.AddComponent<KeptParts>(std::move(kept));
    }
}

inline void LinkInstance(Scene& scene, const Blueprint::Instance& instance, std::span<const EntityId> made) {
    const std::span<const EntityId> members = made.subspan(instance.first, instance.prefab->records.size());
    DataValue orphans = instance.orphans;
    Retarget(orphans, [made](EntityId id) { return made[id.GetIndex()]; });
    scene.GetEntity(members[instance.prefab->Root()])
        .AddComponent<PrefabLink>(instance.prefab, std::vector(members.begin(), members.end()), std::move(orphans));
}

/// Makes a blueprint's entities, and returns one for each record. All exist before any has a component. With `whole`,
/// which is the blueprint, they are an instance of it, under `parent`; otherwise they take its ids where those are
/// free. A blueprint that is not const loses its parts, each while it is still in the cache.
template <class AnyBlueprint>
std::vector<EntityId> Build(Scene& scene, AnyBlueprint& blueprint, std::shared_ptr<const Blueprint> whole = {},
                            EntityId parent = {}) {
    Construction site(scene, blueprint.records.size());
    for (const TypeDescription* script : blueprint.scripts) {
        (void)PoolOf(scene, *script);
    }
    IdTable* const ids = whole == nullptr ? &IdTable::Of(scene) : nullptr;
    if (ids != nullptr) {
        (void)ids->Roots(); // so that those already there come first
        ids->Reserve(blueprint.order.size());
        StateOf(scene).names.Expect(blueprint.order.size());
    }
    for (const std::uint32_t number : blueprint.order) {
        const Blueprint::Record& record = blueprint.records[number];
        const Entity entity = site.Create(number, record.name,
                                          record.parent != Absent ? site.made[record.parent] : parent, record.enabled);
        if (ids != nullptr) {
            record.HasOwnId() ? ids->Offer(entity, record.id) : ids->List(entity);
        }
    }
    if (whole != nullptr) {
        LinkInstance(scene, {0, std::move(whole), {}}, site.made);
    } else {
        for (const Blueprint::Instance& instance : blueprint.instances) {
            LinkInstance(scene, instance, site.made);
        }
    }
    for (const std::uint32_t number : blueprint.order) {
        GiveParts(scene.GetEntity(site.made[number]), blueprint.records[number], site.made);
        if constexpr (!std::is_const_v<AnyBlueprint>) {
            blueprint.records[number].parts = std::vector<Part>();
        }
    }
    site.Keep();
    return std::move(site.made);
}

} // namespace troupe::detail
