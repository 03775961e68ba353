#pragma once

#include "../../core/detail/signature.hpp"
#include "../../core/entity_id.hpp"
#include "../filters.hpp"
#include "component_type.hpp"
#include "query_spec.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace troupe::detail {

template <class T, Role R>
struct TermKey {
    using Type = T;
    static constexpr Role TermRole = R;
};

/// Sorts one argument of `View<...>` into what is fetched and what only filters.
template <class T>
struct Argument {
    static_assert(Component<T>, "troupe: a view lists components as T, const T, T* or const T*, and the filters "
                                "With, Without and IncludeDisabled.");
    using ReadOnly = const T;
    using Fetched = TypeList<T>;
    using Filters = TypeList<>;
};

template <class T>
struct Argument<T*> : Argument<T> {
    using ReadOnly = const T*;
    using Fetched = TypeList<T*>;
};

template <class... Ts>
struct Argument<With<Ts...>> {
    using ReadOnly = With<Ts...>;
    using Fetched = TypeList<>;
    using Filters = TypeList<TermKey<std::remove_const_t<Ts>, Role::Required>...>;
};

template <class... Ts>
struct Argument<Without<Ts...>> {
    using ReadOnly = Without<Ts...>;
    using Fetched = TypeList<>;
    using Filters = TypeList<TermKey<std::remove_const_t<Ts>, Role::Excluded>...>;
};

template <>
struct Argument<IncludeDisabled> : Argument<With<>> {
    using ReadOnly = IncludeDisabled;
};

/// What a const registry gives for an argument.
template <class T>
using ReadOnlyOf = typename Argument<T>::ReadOnly;

/// As a view's first argument, makes it name entities by a `Handle`.
template <class Handle>
struct NamedBy;

template <class Handle>
struct Argument<NamedBy<Handle>> : Argument<With<>> {};

template <class... Ts>
struct HandleOf {
    using Type = EntityId;
};

template <class Handle, class... Ts>
struct HandleOf<NamedBy<Handle>, Ts...> {
    using Type = Handle;
};

template <class... Ts>
struct Arguments {
    using Fetched = decltype((TypeList<>{} + ... + typename Argument<Ts>::Fetched{}));
    using Filters = decltype((TypeList<>{} + ... + typename Argument<Ts>::Filters{}));
};

template <class... Ts>
using FetchedOf = typename Arguments<Ts...>::Fetched;

template <class... Ts>
using FiltersOf = typename Arguments<Ts...>::Filters;

template <class T>
using KeyOf =
    TermKey<std::remove_const_t<std::remove_pointer_t<T>>, std::is_pointer_v<T> ? Role::Optional : Role::Required>;

template <Owner::Flags Skip, Leader How, std::size_t FetchCount, class... Keys>
struct SpecFor {
    static constexpr Leader Leading = How;
    static constexpr std::size_t TermCount = sizeof...(Keys);
    static constexpr Term Terms[] = {{&componentTypeOf<typename Keys::Type>, Keys::TermRole}..., {}};
    static constexpr QuerySpec Spec{&typeInfoOf<SpecFor>, Terms, {sizeof...(Keys), FetchCount, Skip, How}};
};

template <Owner::Flags Skip, class... Fetched, class... Filters>
auto ChooseSpec(TypeList<Fetched...>, TypeList<Filters...>)
    -> SpecFor<Skip,
               (!std::is_pointer_v<Fetched> || ...) || ((Filters::TermRole == Role::Required) || ...)
                   ? Leader::BestTerm
                   : Leader::Entities,
               sizeof...(Fetched), KeyOf<Fetched>..., Filters...>;

/// A registry's loops name entities by `EntityId` and see them all. A scene's use `Entity`, and skip disabled ones.
template <class Handle, class... Ts>
inline constexpr Owner::Flags SkipFor =
    std::is_same_v<Handle, EntityId> || (std::is_same_v<Ts, IncludeDisabled> || ...) ? 0 : Owner::Disabled;

/// The spec of a view's arguments. Fetched terms come first, in the order given.
template <class Handle, class... Ts>
struct SpecChoice {
    using Type = decltype(ChooseSpec<SkipFor<Handle, Ts...>>(FetchedOf<Ts...>{}, FiltersOf<Ts...>{}));
};

template <class Handle, class... Ts>
using SpecOf = typename SpecChoice<Handle, Ts...>::Type;

/// Whether a function may ask for a component this way.
template <class P>
inline constexpr bool IsQueryParameter = (std::is_lvalue_reference_v<P> && Component<std::remove_reference_t<P>>) ||
                                         (std::is_pointer_v<P> && Component<std::remove_pointer_t<P>>);

/// Splits a loop body's parameters into the optional leading entity and the components.
template <class List>
struct BodyParameters {
    using Lead = void;
    using Components = List;
};

template <class First, class... Rest>
    requires std::is_same_v<std::remove_cvref_t<First>, EntityId> || std::is_same_v<std::remove_cvref_t<First>, Entity>
struct BodyParameters<TypeList<First, Rest...>> {
    using Lead = std::remove_cvref_t<First>;
    using Components = TypeList<Rest...>;
};

template <class... Ps>
constexpr bool CheckQueryParameters(TypeList<Ps...>) noexcept {
    static_assert((IsQueryParameter<Ps> && ...),
                  "troupe: a query parameter must be T&, const T&, T* or const T*, where T is a component. A copy "
                  "would lose your changes. The entity, if wanted, comes first. Only a scene's Each takes FromParent.");
    return (IsQueryParameter<Ps> && ...);
}

/// Checks a view's body, unless it is generic.
template <class Body>
TROUPE_DETAIL_INLINE constexpr void CheckBody() noexcept {
    if constexpr (SignatureOf<Body>::Known) {
        (void)CheckQueryParameters(typename BodyParameters<typename SignatureOf<Body>::Parameters>::Components{});
    }
}

template <class... Ts>
constexpr void CheckReadOnly(TypeList<Ts...>) noexcept {
    static_assert((std::is_const_v<std::remove_pointer_t<Ts>> && ...),
                  "troupe: a const registry or scene gives only const components.");
}

} // namespace troupe::detail
