#pragma once

#include "../../core/detail/address_of.hpp"
#include "../../core/detail/type_info.hpp"
#include "members.hpp"

#include <cstddef>
#include <cstring>
#include <iterator>
#include <type_traits>
#include <utility>

// NOLINTBEGIN(misc-no-recursion): it follows the nesting of a type
namespace troupe::detail {

template <class T>
concept Sequence = requires(const T& values) { std::begin(values) != std::end(values); };

template <class T>
concept Optional = requires(const T& value) {
    value.has_value();
    *value;
};

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

// This operator fits any type exactly. So it loses to one that was written for the type, and beats one that the type
// reaches only by converting to a base or a number, which would leave some of it out.
namespace rival {

struct Chosen {};

template <class A, class B>
Chosen operator==(const A&, const B&);

template <class T>
concept Wins = requires(const T& a) { requires std::is_same_v<decltype(a == a), Chosen>; };

} // namespace rival

/// Whether `std::` is in the type's own name, and not only in its template arguments.
template <class T>
inline constexpr bool IsStandard = TypeName<T>.find("std::") < TypeName<T>.find('<');

template <class T>
constexpr bool IsComparable() noexcept;

template <template <class...> class Wrapper, class... Ts>
constexpr bool AreAllComparable(const Wrapper<Ts...>* /*wrapper*/) noexcept {
    return (IsComparable<std::remove_cvref_t<Ts>>() && ...);
}

/// Whether `==` covers the whole of a T. The standard containers declare it whether or not what they hold has it.
template <class T>
constexpr bool IsComparable() noexcept {
    if constexpr (std::is_array_v<T> || !requires(const T& a) { static_cast<bool>(a == a); }) {
        return false;
    } else if constexpr (rival::Wins<T>) {
        return IsOnlyItsBase<T> && !std::is_trivially_copyable_v<T>;
    } else if constexpr (IsStandard<T> && requires { typename T::value_type; }) {
        return IsComparable<typename T::value_type>();
    } else if constexpr (IsStandard<T> && (TupleLike<T> || requires(const T& a) { a.valueless_by_exception(); })) {
        return AreAllComparable(static_cast<const T*>(nullptr));
    } else {
        return true;
    }
}

template <class T>
concept HasEquality = IsComparable<T>();

template <class T>
bool SameValue(const T& a, const T& b);

/// Compares two objects as bytes, without their padding where the compiler knows it.
template <class T>
bool SameBytes(const T& a, const T& b) noexcept {
#if defined(__GNUC__) && !defined(__clang__)
    if constexpr (!std::has_unique_object_representations_v<T>) {
        alignas(T) unsigned char difference[sizeof(T)];
        for (std::size_t i = 0; i < sizeof(T); ++i) {
            difference[i] = reinterpret_cast<const unsigned char*>(AddressOf(a))[i] ^
                            reinterpret_cast<const unsigned char*>(AddressOf(b))[i];
        }
        __builtin_clear_padding(reinterpret_cast<T*>(difference));
        return difference[0] == 0 && std::memcmp(difference, difference + 1, sizeof(T) - 1) == 0;
    }
#endif
    return std::memcmp(static_cast<const void*>(AddressOf(a)), static_cast<const void*>(AddressOf(b)), sizeof(T)) == 0;
}

/// For a type whose own `==` is of no use: it has none, or both values hold a NaN.
template <class T>
bool SameParts(const T& a, const T& b) {
    const auto pairwise = [&](const auto& open) {
        return open(a, [&](const auto&... first) {
            return open(b, [&](const auto&... second) { return (SameValue(first, second) && ...); });
        });
    };
    if constexpr (CountMembers<T>() != 0) {
        return pairwise(
            [](const T& object, const auto& visit) { return Members<CountMembers<T>()>::Apply(object, visit); });
    } else if constexpr (Sequence<T> && (std::is_array_v<T> || TupleLike<T> || !std::is_trivially_copyable_v<T>)) {
        auto first = std::begin(a);
        auto second = std::begin(b);
        for (; first != std::end(a) && second != std::end(b) && SameValue(*first, *second); ++first) {
            ++second;
        }
        return first == std::end(a) && second == std::end(b);
    } else if constexpr (Optional<T>) {
        return a.has_value() == b.has_value() && (!a.has_value() || SameValue(*a, *b));
    } else if constexpr (requires { a.first, a.second; } && TupleLike<T>) {
        return SameValue(a.first, b.first) && SameValue(a.second, b.second);
    } else if constexpr (std::is_trivially_copyable_v<T> && !std::is_empty_v<T>) {
        return SameBytes(a, b);
    } else {
        return true; // nothing more can be seen of it
    }
}

/// Equality as a tracker needs it: `==` where there is one, but a NaN is the same as a NaN, and padding takes no part.
template <class T>
bool SameValue(const T& a, const T& b) {
    if constexpr (std::is_floating_point_v<T>) {
        return a == b || (a != a && b != b); // NOLINT(misc-redundant-expression)
    } else if constexpr (std::is_scalar_v<T>) {
        return a == b;
    } else if constexpr (HasEquality<T>) {
        // NOLINTNEXTLINE(misc-redundant-expression): what differs from itself holds a NaN
        return a == b || (!(a == a) && !(b == b) && SameParts(a, b));
    } else {
        return SameParts(a, b);
    }
}

} // namespace troupe::detail
// NOLINTEND(misc-no-recursion)
