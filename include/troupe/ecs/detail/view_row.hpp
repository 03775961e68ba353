#pragma once

#include "../../core/config.hpp"
#include "../../core/entity_id.hpp"

#include <compare>
#include <cstddef>
#include <new>
#include <tuple>
#include <type_traits>

namespace troupe::detail {

/// What a view's iterator gives: a tuple of an entity and its components, which also converts to the entity.
///
/// The iterator gives it as const, so that `auto&` binds to it. That is not meant to reach the names of a structured
/// binding, so they have their own `get`, and their own copy of the entity.
template <class Handle, class... Parts>
struct ViewRow : std::tuple<Handle, Parts...> {
    TROUPE_DETAIL_INLINE explicit ViewRow(Handle entity, Parts... parts) noexcept
        : std::tuple<Handle, Parts...>(entity, parts...), bound_(entity) {}
    ViewRow(const ViewRow&) = default;
    ~ViewRow() = default;

    /// Refers to the other's components. A tuple would overwrite its own with them, as in `std::ranges::min`.
    ViewRow& operator=(const ViewRow& other) noexcept {
        if (this != &other) {
            ::new (static_cast<void*>(this)) ViewRow(other);
        }
        return *this;
    }

    template <class To>
        requires std::is_same_v<To, Handle> || std::is_same_v<To, EntityId>
    TROUPE_DETAIL_INLINE operator To() const noexcept {
        return std::get<0>(*this);
    }

    template <std::size_t I>
    [[nodiscard]] TROUPE_DETAIL_INLINE decltype(auto) get() const noexcept {
        if constexpr (I == 0) {
            return (bound_);
        } else {
            return static_cast<std::tuple_element_t<I, std::tuple<Handle, Parts...>>>(std::get<I>(*this));
        }
    }

    /// Rows compare as their entities do. Tuples would compare the components too.
    template <class... Others>
    TROUPE_DETAIL_INLINE bool operator==(const ViewRow<Handle, Others...>& other) const noexcept {
        return std::get<0>(*this) == std::get<0>(other);
    }
    template <class... Others>
    TROUPE_DETAIL_INLINE std::strong_ordering operator<=>(const ViewRow<Handle, Others...>& other) const noexcept {
        return EntityId(*this) <=> EntityId(other);
    }

private:
    mutable Handle bound_;
};

} // namespace troupe::detail

// NOLINTBEGIN(bugprone-std-namespace-modification): they are for troupe's own type
template <class... Ts>
struct std::tuple_size<troupe::detail::ViewRow<Ts...>> : std::integral_constant<std::size_t, sizeof...(Ts)> {};

template <std::size_t I, class... Ts>
struct std::tuple_element<I, troupe::detail::ViewRow<Ts...>> : std::tuple_element<I, std::tuple<Ts...>> {};

template <std::size_t I, class... Ts>
struct std::tuple_element<I, const troupe::detail::ViewRow<Ts...>> : std::tuple_element<I, std::tuple<Ts...>> {};
// NOLINTEND(bugprone-std-namespace-modification)
