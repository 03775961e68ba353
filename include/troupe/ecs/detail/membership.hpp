#pragma once

#include "../../core/detail/signature.hpp"
#include "../../core/entity_id.hpp"
#include "terms.hpp"
#include "world.hpp"

#include <cstddef>
#include <type_traits>

// What a view can say of one entity or one type, with no loop.
namespace troupe::detail {

template <Owner::Flags Skip, Leader How, std::size_t FetchCount, class... Keys>
bool Matches(const World& world, EntityId id, SpecFor<Skip, How, FetchCount, Keys...>) noexcept {
    return world.entities.IsAlive(id) && !world.entities.Is(id.GetIndex(), Skip) &&
           ((Keys::TermRole == Role::Optional ||
             (world.TryGet<typename Keys::Type>(id) != nullptr) == (Keys::TermRole == Role::Required)) &&
            ...);
}

template <class T, class Fetched>
struct FetchedChoice;

template <class T, class... Ts>
struct FetchedChoice<T, TypeList<Ts...>> {
    static_assert((std::is_same_v<const T, const std::remove_pointer_t<Ts>> || ...),
                  "troupe: a view's Get takes one of the view's own components. For another, use the registry's.");
    using Type = std::conditional_t<(std::is_same_v<T, std::remove_pointer_t<Ts>> || ...), T, const T>;
};

/// T, with const if the view has it so.
template <class T, class Fetched>
using AsFetched = typename FetchedChoice<T, Fetched>::Type;

} // namespace troupe::detail
