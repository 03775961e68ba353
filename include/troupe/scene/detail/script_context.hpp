#pragma once

#include "../../core/config.hpp"
#include "../../core/misuse.hpp"
#include "../../events/listener_traits.hpp"
#include "scene_state.hpp"
#include "script_loop.hpp"
#include "script_type.hpp"

#include <cstdint>
#include <type_traits>
#include <utility>

// What is behind ScriptableEntity's members. As members themselves, these would hide a game's names in every script.
namespace troupe::detail {

[[noreturn]] TROUPE_DETAIL_COLD inline void ReportUnattached(const char* operation, const TypeInfo* type) {
    Misuse({Spell(operation, type), ": this script is not on an entity: its constructor is still running, or it ",
            "was not made by AddScript. Do this in OnCreate."});
}

TROUPE_DETAIL_INLINE SceneState& SceneOf(const ScriptLink& link, const char* operation,
                                         const TypeInfo* type = nullptr) {
    if (TROUPE_DETAIL_RARELY(!link.IsAttached())) {
        ReportUnattached(operation, type);
    }
    return *static_cast<SceneState*>(link.Host());
}

/// The script's index needs no generation: it is not reused while the script is in memory.
template <class T>
TROUPE_DETAIL_PURE TROUPE_DETAIL_NOINLINE T* LookUpFor(const ScriptLink& link) noexcept {
    return link.IsAttached() ? static_cast<SceneState*>(link.Host())->GetWorld().TryGet<T>(link.Index()) : nullptr;
}

[[noreturn]] TROUPE_DETAIL_COLD inline void ReportMissingFor(const ScriptLink& link, const TypeInfo& type) {
    const World& world = SceneOf(link, "GetComponent", &type).GetWorld();
    world.checks.ReportMissing("GetComponent", type, world.entities.IdAt(link.Index()));
}

template <class T>
TROUPE_DETAIL_INLINE T& GetFor(const ScriptLink& link) {
    T* found = nullptr;
    if (ScriptLoop::FindInRun(link, found)) {
        return *found;
    }
    found = ScriptLoop::FindOtherwise(link, found) ? found : LookUpFor<T>(link);
    if (TROUPE_DETAIL_RARELY(found == nullptr)) {
        ReportMissingFor(link, typeInfoOf<T>);
    }
    return *found;
}

template <class T>
TROUPE_DETAIL_INLINE T* TryGetFor(const ScriptLink& link, const char* operation) {
    T* found = nullptr;
    if (ScriptLoop::FindInRun(link, found) || ScriptLoop::FindOtherwise(link, found)) {
        return found;
    }
    (void)SceneOf(link, operation, &typeInfoOf<T>);
    return LookUpFor<T>(link);
}

/// A script's listener: silent while its entity is disabled. Its entity can also be dead: the subscription lasts
/// through `OnDestroy`, and a script that is being removed may destroy its entity from there.
template <class E, class Listener>
struct ScriptListener {
    Propagation operator()(EntityId target, const E& event) {
        const EntityTable& entities = state->GetWorld().entities;
        if (!entities.IsAlive(index) || entities.Is(index, EntityTable::Disabled)) {
            return Propagation::Continue;
        }
        const ScriptLifecycle::InHook inHook(state->scripts);
        return Notify(listener, target, event) ? Propagation::Stop : Propagation::Continue;
    }

    SceneState* state;
    std::uint32_t index;
    Listener listener;
};

/// `address` is one `EntityId`, or nothing.
template <class E, class Listener, class... Address>
void SubscribeFor(ScriptLink& link, Listener listener, Address... address) {
    SceneState& state = SceneOf(link, "Subscribe", &typeInfoOf<std::remove_cvref_t<E>>);
    // A script that has been removed may still be finishing a hook, but nothing would end what it subscribed to.
    if (!link.Is(ScriptLink::Removed) && state.GetWorld().entities.IsAlive(link.Index())) {
        ScriptListener<E, Listener> guarded{&state, link.Index(), std::move(listener)};
        state.scripts.Keep(link, state.events.Subscribe<E>(address..., std::move(guarded)));
    }
}

} // namespace troupe::detail
