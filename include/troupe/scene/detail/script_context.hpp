#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/callback_shape.hpp"
#include "../../events/detail/listener_traits.hpp"
#include "hook_depth.hpp"
#include "scene_state.hpp"
#include "script_link.hpp"
#include "script_loop.hpp"

#include <cstdint>
#include <type_traits>
#include <utility>

// What is behind ScriptableEntity's members. As members themselves, these would hide a game's names in every script.
namespace troupe::detail {

[[noreturn]] void ReportUnattached(const char* operation, const TypeInfo* type);
[[noreturn]] void ReportMissingFor(const ScriptLink& link, const TypeInfo& type);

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

/// A script's listeners are silent while its entity is disabled. That can also be dead: a subscription lasts through
/// `OnDestroy`, and a script that is being removed may destroy its entity from there.
TROUPE_DETAIL_INLINE bool IsListening(const SceneState& state, std::uint32_t index) noexcept {
    const EntityTable& entities = state.GetWorld().entities;
    return entities.IsAlive(index) && !entities.Is(index, EntityTable::Disabled);
}

template <class E, class Listener>
struct ScriptListener {
    Propagation operator()(EntityId target, const E& event) {
        if (!IsListening(*state, index)) {
            return Propagation::Continue;
        }
        const InHook inHook(state->hookDepth);
        return Notify(listener, target, event) ? Propagation::Stop : Propagation::Continue;
    }

    SceneState* state;
    std::uint32_t index;
    Listener listener;
};

template <class E, class Listener>
[[nodiscard]] const CallbackShape& ShapeOfListener(const Listener& /*listener*/, const ScriptLink& /*link*/) noexcept {
    if constexpr (std::is_trivially_destructible_v<Listener>) {
        return callbackShapeOf<ScriptListener<E, Listener>, false>;
    } else {
        return callbackShapeOf<Listener, ListenerOf<const Listener, E>>;
    }
}

template <class E, auto Member, class Object>
[[nodiscard]] const CallbackShape& ShapeOfListener([[maybe_unused]] const MemberListener<Member, Object>& listener,
                                                   [[maybe_unused]] const ScriptLink& link) noexcept {
    if constexpr (std::is_convertible_v<Object*, const ScriptableEntity*>) {
        // The link is the base's only member, so they share an address.
        if (static_cast<const void*>(static_cast<const ScriptableEntity*>(listener.object)) == &link) {
            return methodCallbackOf<Member>;
        }
    }
    return callbackShapeOf<void*, true>;
}

/// `address` is one `EntityId::Argument`, or nothing.
template <class E, class Listener, class... Address>
void SubscribeFor(ScriptLink& link, Listener listener, Address... address) {
    SceneState& state = SceneOf(link, "Subscribe", &typeInfoOf<std::remove_cvref_t<E>>);
    // A script that has been removed may still be finishing a hook, but nothing would end what it subscribed to.
    if (!link.Is(ScriptLink::Removed) && state.GetWorld().entities.IsAlive(link.Index())) {
        const CallbackShape& shape = ShapeOfListener<E>(listener, link);
        ScriptListener<E, Listener> guarded{&state, link.Index(), std::move(listener)};
        state.KeepSubscription(link, state.events.Subscribe<E>(address..., std::move(guarded)), shape);
    }
}

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "script_context.ipp"
#endif
