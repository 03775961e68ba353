#pragma once

#include "../../core/detail/construct.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/entity_id.hpp"
#include "../../ecs/detail/operations.hpp"
#include "hook_depth.hpp"
#include "scene_state.hpp"
#include "script_doubts.hpp"
#include "script_traits.hpp"

#include <cstdint>

namespace troupe::detail {

/// The typed side of `Entity::AddScript`.
template <class S, class... Args>
S& InsertScript(SceneState& state, EntityId id, Args&&... args) {
    World& world = state.GetWorld();
    Pool& scripts = world.pools.Assure<S>();
    state.AssureScriptType(scripts, typeInfoOf<S>, scriptClassOf<S>, &thisModule, id);
    return InsertWith<S>(world, "AddScript", scripts, id, false, [&](Pool& pool, std::uint32_t position) {
        state.QueueNewScript(pool, id.GetIndex());
        const InHook inHook(state.hookDepth);
        S& script = MakeAt<S>(pool.Address(position), static_cast<Args&&>(args)...);
        ScriptTraits<S>::LinkOf(script).Attach(pool.Memory().ContextAddress(position), id.GetIndex());
        if constexpr (MayRaiseDoubts<S>) {
            ScriptDoubts<S>::WarnOnce(script);
        }
    });
}

} // namespace troupe::detail
