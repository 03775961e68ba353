#pragma once

#include "../../core/detail/construct.hpp"
#include "../../core/entity_id.hpp"

#include <type_traits>

// Events that are given as their type and the arguments to build them from.
namespace troupe::detail {

/// Whether the arguments are an event already, after an optional address.
template <class E, class... Args>
inline constexpr bool GivesEvent = false;

template <class E, class Arg>
inline constexpr bool GivesEvent<E, Arg> = std::is_convertible_v<Arg, const E&>;

template <class E, class Address, class Arg>
inline constexpr bool GivesEvent<E, Address, Arg> = std::is_convertible_v<Address, EntityId> && GivesEvent<E, Arg>;

template <class E, class... Args>
concept BuildsEvent = std::is_object_v<E> && !GivesEvent<E, Args...>;

template <class E, class Send, class Address, class... Args>
void SendBuiltTo(const Send& send, Address&& address, Args&&... args) {
    static_assert(std::is_convertible_v<Address, EntityId> && CanMake<E, Args...>,
                  "troupe: the event cannot be built from these arguments.");
    send(static_cast<Address&&>(address), Make<E>(static_cast<Args&&>(args)...));
}

/// Calls `send(event)`, or `send(address, event)`.
template <class E, class Send, class... Args>
void SendBuilt(const Send& send, Args&&... args) {
    if constexpr (sizeof...(Args) == 0 || CanMake<E, Args...>) {
        send(Make<E>(static_cast<Args&&>(args)...));
    } else {
        SendBuiltTo<E>(send, static_cast<Args&&>(args)...);
    }
}

} // namespace troupe::detail
