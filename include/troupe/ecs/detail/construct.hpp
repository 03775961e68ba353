#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "../../core/misuse.hpp"
#include "component_type.hpp"

#include <new>
#include <string>
#include <type_traits>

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

namespace troupe::detail {

/// Lets a forwarded number into braces as a literal would go: 1 for a float, or 100 for an unsigned if it fits.
template <class From>
struct Literal {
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

template <class Arg>
TROUPE_DETAIL_INLINE decltype(auto) AsLiteral(Arg&& arg) noexcept {
    if constexpr (std::is_arithmetic_v<std::remove_cvref_t<Arg>>) {
        return Literal<std::remove_cvref_t<Arg>>{arg};
    } else {
        return static_cast<Arg&&>(arg);
    }
}

template <class T, class... Args>
inline constexpr bool UsesBraces = sizeof...(Args) != 0 && (std::is_aggregate_v<T> || std::is_enum_v<T>) &&
                                   !std::is_same_v<TypeList<std::remove_cvref_t<Args>...>, TypeList<T>>;

/// Builds an aggregate with braces, and anything else with a constructor. In place, since a small type that was
/// returned by value might change address.
template <class T, class... Args>
TROUPE_DETAIL_INLINE T& MakeAt(void* address, Args&&... args) {
    if constexpr (!UsesBraces<T, Args...>) {
        return *::new (address) T(static_cast<Args&&>(args)...);
    } else if constexpr (Hosting<T>::IsHosted) {
        if constexpr (requires { T{{}, static_cast<Args&&>(args)...}; }) {
            return *::new (address) T{{}, static_cast<Args&&>(args)...};
        } else {
            return *::new (address) T{{}, AsLiteral(static_cast<Args&&>(args))...};
        }
    } else if constexpr (requires { T{static_cast<Args&&>(args)...}; }) {
        return *::new (address) T{static_cast<Args&&>(args)...};
    } else {
        return *::new (address) T{AsLiteral(static_cast<Args&&>(args))...};
    }
}

/// The same, by value.
template <class T, class... Args>
TROUPE_DETAIL_INLINE T Make(Args&&... args) {
    if constexpr (!UsesBraces<T, Args...>) {
        static_assert(std::is_constructible_v<T, Args...>, "troupe: the type has no constructor for these arguments.");
        return T(static_cast<Args&&>(args)...);
    } else if constexpr (requires { T{static_cast<Args&&>(args)...}; }) {
        return T{static_cast<Args&&>(args)...};
    } else {
        return T{AsLiteral(static_cast<Args&&>(args))...};
    }
}

} // namespace troupe::detail

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#elif defined(_MSC_VER)
#pragma warning(pop)
#endif
