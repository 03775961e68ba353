#pragma once

#include "../../core/detail/finally.hpp"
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
    Pool* const found = world.pools.FindExactly(*type.internal.info);
    Pool& pool = TROUPE_DETAIL_RARELY(found == nullptr) ? world.pools.Assure(*type.internal.component) : *found;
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

/// Builds a new object, or a copy of `original`, and calls `fill(object)`. If that throws, it destroys the object.
template <class Fill>
TROUPE_DETAIL_HOT void BuildAt(void* at, const TypeOperations& operations, const void* original, const Fill& fill) {
    original != nullptr ? operations.copy(at, original) : operations.construct(at);
    bool filled = false;
    const Finally undo([&] {
        if (!filled && operations.destroy != nullptr) {
            operations.destroy(at);
        }
    });
    fill(at);
    filled = true;
}

/// Adds or replaces a plain value that has been built elsewhere, in whatever state its constructor left the entity.
TROUPE_DETAIL_NOINLINE inline void InsertPlain(World& world, Pool& pool, EntityId id, void* value) {
    const Inserter::Builder copy = [](void* from, Pool& into, std::uint32_t position) {
        into.Type().relocate(into.Address(position), from);
    };
    if (world.entities.IsAlive(id)) {
        world.inserter.Insert("Add", *pool.Type().info, pool, id, true, copy, value);
    }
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
    if (pool.Type().swap != nullptr && operations.alignment <= alignof(std::max_align_t)) {
        // A plain value is built first and copied in afterwards, as `AddComponent` does it.
        const Hold hold(world.gate);
        alignas(std::max_align_t) std::byte value[SmallComponent];
        {
            const InHook inHook(state.hookDepth);
            BuildAt(value, operations, original, fill);
        }
        if (void* const at = pool.onAdd.Empty() ? world.TryAttach(pool, id) : nullptr) {
            pool.Type().relocate(at, value);
        } else {
            InsertPlain(world, pool, id, value);
        }
        return;
    }
    if (operations.script != nullptr && pool.Find(id.GetIndex()) != Absent && world.Remove("Remove", &pool, id) &&
        !world.entities.IsAlive(id)) {
        return;
    }
    auto build = [&](std::uint32_t position) {
        void* const at = pool.Address(position);
        const InHook inHook(state.hookDepth);
        if (pool.IsHosted()) {
            state.QueueNewScript(pool, id.GetIndex());
        }
        BuildAt(at, operations, original, fill);
        if (pool.IsHosted()) {
            operations.script->link(at).Attach(pool.Memory().ContextAddress(position), id.GetIndex());
        }
    };
    const Inserter::Builder call = [](void* self, Pool& /*pool*/, std::uint32_t position) {
        (*static_cast<decltype(build)*>(self))(position);
    };
    world.inserter.Insert("Add", *operations.info, pool, id, operations.script == nullptr, call, &build);
}

} // namespace troupe::detail
