#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/world.hpp"
#include "../../events/event_channel.hpp"
#include "enabler.hpp"
#include "entity_queue.hpp"
#include "hierarchy.hpp"
#include "hook_depth.hpp"
#include "name_table.hpp"
#include "script_lifecycle.hpp"
#include "script_subscriptions.hpp"
#include "script_table.hpp"
#include "survivors.hpp"

#include <cstdint>

namespace troupe::detail {

/// The parts of a scene that no template needs, and that a game's file therefore does not read when compiling once.
/// Each owns its state, and uses only those above it. Include this to use the ones that `SceneState` refers to.
struct SceneParts : Pinned {
    SceneParts(World& world, EventChannel& events, HookDepth& hookDepth) noexcept
        : names(world.heap), hierarchy(world.heap), relatives(world.heap), condemned(world.heap),
          survivors(world, events), scripts(world), subscriptions(world.heap),
          lifecycle(world, events, scripts, subscriptions, hookDepth, survivors.entities),
          enabler(world, hierarchy, relatives, lifecycle) {}

    NameTable names;
    Hierarchy hierarchy;
    Buffer<std::uint32_t> relatives; ///< A stack of the entities that walks have listed. It has room for any one walk.
    EntityQueue condemned;           ///< By `DestroyLater`.
    Survivors survivors;
    ScriptTable scripts;
    ScriptSubscriptions subscriptions;
    ScriptLifecycle lifecycle;
    Enabler enabler;
};

} // namespace troupe::detail
