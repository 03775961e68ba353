#pragma once

#include "../../core/detail/finally.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "../../scene/detail/scene_parts.hpp"
#include "../type_description.hpp"
#include "raw_value.hpp"

#include <cstdint>

// Components and scripts of described types, on entities.
namespace troupe::detail {

inline Pool& PoolOf(Scene& scene, const TypeDescription& type) {
    World& world = WorldOf(scene.GetRegistry());
    world.gate.RequireThawed("Adding a described type");
    Pool& pool = world.pools.Assure(*type.internal.component);
    const ScriptType* const known = StateOf(scene).scripts.TypeOf(pool);
    if (type.internal.script != nullptr && (known == nullptr || known->hooks != type.internal.script)) {
        StateOf(scene).scripts.Register({type.internal.script, type.internal.info->module}, pool);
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

/// Adds a new object, or a copy of `original`, in place of any that is there. Observers hear of it after
/// `fill(object)`.
template <class Fill>
void AttachTo(Scene& scene, EntityId id, const TypeDescription& type, const void* original, const Fill& fill) {
    const TypeOperations& operations = type.internal;
    SceneState& state = StateOf(scene);
    if (operations.script != nullptr && RemoveFrom(scene, id, type) && !state.registry.IsAlive(id)) {
        return;
    }
    auto build = [&](Pool& pool, std::uint32_t position) {
        void* const at = pool.Address(position);
        const InHook inHook(state.hookDepth);
        if (pool.IsHosted()) {
            state.QueueNewScript(pool, id.GetIndex());
        }
        original != nullptr ? operations.copy(at, original) : operations.construct(at);
        bool filled = false;
        const Finally undo([&] {
            if (!filled && operations.destroy != nullptr) {
                operations.destroy(at);
            }
        });
        fill(at);
        filled = true;
        if (pool.IsHosted()) {
            operations.script->link(at).Attach(pool.Memory().ContextAddress(position), id.GetIndex());
        }
    };
    const Inserter::Builder call = [](void* self, Pool& pool, std::uint32_t position) {
        (*static_cast<decltype(build)*>(self))(pool, position);
    };
    state.GetWorld().inserter.Insert("Add", *operations.info, PoolOf(scene, type), id, operations.script == nullptr,
                                     call, &build);
}

} // namespace troupe::detail
