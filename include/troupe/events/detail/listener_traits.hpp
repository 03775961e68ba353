#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "../../core/entity_id.hpp"
#include "../propagation.hpp"

#include <type_traits>

namespace troupe::detail {

/// A function of the event, or of its address and the event.
template <class F, class E>
concept ListenerOf = std::is_invocable_v<F&, const E&> || std::is_invocable_v<F&, EntityId, const E&>;

/// Calls a listener, and returns whether it stopped the event.
template <class F, class... Args>
TROUPE_DETAIL_INLINE bool CallStops(F& listener, const Args&... args) {
    using Returned = decltype(listener(args...));
    if constexpr (std::is_void_v<Returned>) {
        listener(args...);
        return false;
    } else {
        static_assert(std::is_same_v<Returned, Propagation>, "troupe: a listener returns void or Propagation.");
        return listener(args...) == Propagation::Stop;
    }
}

template <class E, class F>
TROUPE_DETAIL_INLINE bool Notify(F& listener, [[maybe_unused]] EntityId target, const E& event) {
    if constexpr (std::is_invocable_v<F&, const E&>) {
        return CallStops(listener, event);
    } else {
        return CallStops(listener, target, event);
    }
}

template <class List>
struct EventParameter {
    static_assert(AlwaysFalse<List>, "troupe: a member listener takes the event, after an optional EntityId.");
};

template <class E>
struct EventParameter<TypeList<E>> {
    using Type = std::remove_cvref_t<E>;
};

template <class Id, class E>
    requires std::is_same_v<std::remove_cvref_t<Id>, EntityId>
struct EventParameter<TypeList<Id, E>> : EventParameter<TypeList<E>> {};

template <auto Member>
concept MemberFunction = std::is_member_function_pointer_v<decltype(Member)>;

template <auto Member>
using EventOf = typename EventParameter<typename Signature<decltype(Member)>::Parameters>::Type;

/// A member function with its object. The function is part of the type, so it is inlined.
template <auto Member, class Object>
struct MemberListener {
    auto operator()(EntityId target, const EventOf<Member>& event) const {
        if constexpr (Signature<decltype(Member)>::Parameters::Size == 1) {
            return (AsDeclarer(object, Member)->*Member)(event);
        } else {
            return (AsDeclarer(object, Member)->*Member)(target, event);
        }
    }

    Object* object;
};

} // namespace troupe::detail
