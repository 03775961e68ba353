#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "../../scene/detail/scene_parts.hpp"
#include "../type_description.hpp"
#include "raw_value.hpp"

#include <cstddef>
#include <cstdint>

// Components and scripts of described types, on entities.
namespace troupe::detail {

TROUPE_DETAIL_HOT Pool& PoolOf(Scene& scene, const TypeDescription& type) {
    World& world = WorldOf(scene.GetRegistry());
    world.gate.RequireThawed("Adding a described type");
    Pool& pool = world.pools.AssureQuickly(*type.internal.component);
    if (type.internal.script != nullptr) {
        const ScriptType* const known = StateOf(scene).scripts.TypeOf(pool);
        if (known == nullptr || known->hooks != type.internal.script) {
            StateOf(scene).scripts.Register({type.internal.script, type.internal.info->module}, pool);
        }
    }
    return pool;
}

/// Null if the entity is dead or has none.
inline void* FindOn(const Scene& scene, EntityId id, const TypeDescription& type) noexcept {
    return WorldOf(scene.GetRegistry()).LookUp(*type.internal.info, id);
}

inline bool RemoveFrom(Scene& scene, EntityId id, const TypeDescription& type) {
    return FindOn(scene, id, type) != nullptr &&
           WorldOf(scene.GetRegistry()).Remove("Remove", &PoolOf(scene, type), id);
}

/// Whether the type's objects may be built on the stack and copied in afterwards. See `IsPlainValue`.
inline bool IsPlain(const TypeDescription& type) noexcept {
    return type.internal.component->swap != nullptr && type.internal.alignment <= alignof(std::max_align_t);
}

/// The rest of `AttachPlain`, in whatever state the value's constructor left the entity.
TROUPE_DETAIL_NOINLINE inline void InsertPlain(World& world, Pool& pool, EntityId id, void* value) {
    const Inserter::Builder copy = [](void* from, Pool& into, std::uint32_t position) {
        into.Type().relocate(into.Address(position), from);
    };
    if (world.entities.IsAlive(id)) {
        world.inserter.Insert("Add", *pool.Type().info, pool, id, true, copy, value);
    }
}

/// Gives an entity the plain value that `build(address)` makes, in place of any that is there. The caller holds the
/// gate, which is not frozen.
template <class Build>
TROUPE_DETAIL_HOT void AttachPlain(SceneState& state, EntityId id, const ComponentType& type, const Build& build) {
    World& world = state.GetWorld();
    alignas(std::max_align_t) std::byte value[SmallComponent];
    {
        const InHook inHook(state.hookDepth);
        build(value);
    }
    Pool& pool = world.pools.AssureQuickly(type);
    void* const at = TROUPE_DETAIL_RARELY(!pool.onAdd.Empty()) ? nullptr : world.TryAttach(pool, id);
    TROUPE_DETAIL_RARELY(at == nullptr) ? InsertPlain(world, pool, id, value) : type.relocate(at, value);
}

/// Gives a living entity a new object, or a copy of `original`, in place of any that is there. Observers hear of it
/// after `fill(object)`.
template <class Fill>
TROUPE_DETAIL_HOT void AttachTo(Scene& scene, EntityId id, const TypeDescription& type, const void* original,
                                const Fill& fill) {
    const TypeOperations& operations = type.internal;
    SceneState& state = StateOf(scene);
    World& world = state.GetWorld();
    Pool& pool = PoolOf(scene, type);
    if (operations.script != nullptr && pool.Find(id.GetIndex()) != Absent && world.Remove("Remove", &pool, id) &&
        !world.entities.IsAlive(id)) {
        return;
    }
    auto build = [&state, &operations, id, original, fill](Pool& into, std::uint32_t position) {
        void* const at = into.Address(position);
        const InHook inHook(state.hookDepth);
        if (into.IsHosted()) {
            state.QueueNewScript(into, id.GetIndex());
        }
        BuildAt(at, operations, original, fill);
        if (into.IsHosted()) {
            operations.script->link(at).Attach(into.Memory().ContextAddress(position), id.GetIndex());
        }
    };
    const Inserter::Builder call = [](void* self, Pool& into, std::uint32_t position) {
        (*static_cast<decltype(build)*>(self))(into, position);
    };
    world.inserter.Insert("Add", *operations.info, pool, id, operations.script == nullptr, call, &build);
}

} // namespace troupe::detail
