#pragma once

#include "../config.hpp"
#include "../fwd.hpp"
#include "report.hpp"
#include "signature.hpp"

#include <cstddef>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

// Giving only the first members of an aggregate is ordinary use. So is passing 5 for a float, which draws a warning
// only because forwarding has hidden that it is a constant.
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#elif defined(_MSC_VER)
#pragma warning(push)
#pragma warning(disable : 4244 4245 4267 4305)
#endif

// Builds a game's type from forwarded arguments, as the game would have by writing them out.
namespace troupe::detail {

/// Lets a forwarded number into braces as a literal would go: 1 for a float, or 100 for an unsigned if it fits.
template <class From>
struct Literal {
    TROUPE_DETAIL_INLINE explicit Literal(From number) noexcept : value(number) {}

    template <class To>
        requires std::is_floating_point_v<To> || (std::is_integral_v<To> && std::is_integral_v<From>)
    operator To() const {
        const auto converted = static_cast<To>(value);
        if constexpr (std::is_integral_v<To>) {
            if (static_cast<From>(converted) != value || (converted > To{}) != (value > From{})) {
                Misuse({"the number ", std::to_string(value), " does not fit the member that it was given for."});
            }
        }
        return converted;
    }

    From value;
};

/// Goes wherever a number would, and never narrows. It is volatile so that a member's own constructor is preferred.
template <class From>
struct AnyNumber {
    template <class To>
        requires std::is_convertible_v<From, To>
    operator To() const volatile;
};

template <class Arg>
using Unnarrowed = std::conditional_t<std::is_arithmetic_v<std::remove_reference_t<Arg>>, AnyNumber<Arg>, Arg>;

/// The arguments of a script that is an aggregate leave out its base.
template <class T>
concept SkipsBase = std::is_aggregate_v<T> && std::is_base_of_v<ScriptableEntity, T>;

template <class T, class... Args>
concept FitsBraces = (!SkipsBase<T> && requires(Args&&... args) { T{static_cast<Args&&>(args)...}; }) ||
                     (SkipsBase<T> && requires(Args&&... args) { T{{}, static_cast<Args&&>(args)...}; });

/// For arguments that braces refuse as they are. Only a number that would narrow becomes a `Literal`, since a member
/// such as a `std::any` would keep the wrapper.
template <class T, class Places, class... Args>
struct Narrowing;

template <class T, std::size_t... I, class... Args>
struct Narrowing<T, std::index_sequence<I...>, Args...> {
    template <std::size_t Place>
    static constexpr bool Fits = FitsBraces<T, std::conditional_t<I == Place, Args, Unnarrowed<Args>>...>;

    template <std::size_t Place, class Arg>
    using Passed = std::conditional_t<std::is_arithmetic_v<std::remove_reference_t<Arg>> && !Fits<Place>,
                                      Literal<std::remove_cvref_t<Arg>>, Arg&&>;

    TROUPE_DETAIL_INLINE static T Make(Args&&... args) { return T{static_cast<Passed<I, Args>>(args)...}; }

    TROUPE_DETAIL_INLINE static T& MakeAt(void* address, Args&&... args) {
        if constexpr (SkipsBase<T>) {
            return *::new (address) T{{}, static_cast<Passed<I, Args>>(args)...};
        } else {
            return *::new (address) T{static_cast<Passed<I, Args>>(args)...};
        }
    }
};

/// An aggregate is built with braces. Any other type is built by a constructor, if it has one for the arguments.
template <class T, class... Args>
concept UsesConstructor =
    sizeof...(Args) == 0 || std::is_same_v<TypeList<std::remove_cvref_t<Args>...>, TypeList<std::remove_const_t<T>>> ||
    (!std::is_aggregate_v<T> && !std::is_enum_v<T> && std::is_constructible_v<T, Args...>);

template <class T, class... Args>
concept CanMake = (UsesConstructor<T, Args...> && std::is_constructible_v<T, Args...>) ||
                  (!UsesConstructor<T, Args...> && FitsBraces<T, Unnarrowed<Args>...>);

/// In place, since a small type that was returned by value might change address.
template <class T, class... Args>
TROUPE_DETAIL_INLINE T& MakeAt(void* address, Args&&... args) {
    if constexpr (UsesConstructor<T, Args...>) {
        return *::new (address) T(static_cast<Args&&>(args)...);
    } else if constexpr (!FitsBraces<T, Args...>) {
        return Narrowing<T, std::index_sequence_for<Args...>, Args...>::MakeAt(address, static_cast<Args&&>(args)...);
    } else if constexpr (SkipsBase<T>) {
        return *::new (address) T{{}, static_cast<Args&&>(args)...};
    } else {
        return *::new (address) T{static_cast<Args&&>(args)...};
    }
}

/// The same, by value.
template <class T, class... Args>
TROUPE_DETAIL_INLINE T Make(Args&&... args) {
    if constexpr (UsesConstructor<T, Args...>) {
        static_assert(std::is_constructible_v<T, Args...>, "troupe: the type has no constructor for these arguments.");
        return T(static_cast<Args&&>(args)...);
    } else if constexpr (FitsBraces<T, Args...>) {
        return T{static_cast<Args&&>(args)...};
    } else {
        return Narrowing<T, std::index_sequence_for<Args...>, Args...>::Make(static_cast<Args&&>(args)...);
    }
}

} // namespace troupe::detail

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#elif defined(_MSC_VER)
#pragma warning(pop)
#endif
