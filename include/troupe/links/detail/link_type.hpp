#pragma once

#include "../../ecs/detail/component_type.hpp"

#include <type_traits>

namespace troupe::detail {

/// What untyped code needs to know of a kind of link.
struct LinkType {
    const ComponentType* data;
    bool oneTarget;
    bool diesWithTarget;
};

struct LinkOptions {
    char OneTarget, DiesWithTarget; // NOLINT(readability-identifier-naming): they are the options' names
};

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-virtual-dtor"
#endif

/// An option's name is ambiguous here exactly when the kind has it too, however private.
template <class T>
struct LinkProbe : T, LinkOptions {};

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

template <class T>
using LinkNamesOf = std::conditional_t<std::is_class_v<T> && !std::is_final_v<T>, LinkProbe<T>, LinkOptions>;

template <class T>
constexpr LinkType DescribeLink() noexcept {
    static_assert(Component<T> && !Hosting<T>::IsHosted,
                  "troupe: a kind of link is a class or an enum, and is neither an entity nor a script.");
    LinkType type{&componentTypeOf<T>, false, false};
    if constexpr (requires { std::bool_constant<T::OneTarget>{}; }) {
        type.oneTarget = T::OneTarget;
    } else {
        static_assert(
            requires { &LinkNamesOf<T>::OneTarget; } && !requires { &T::OneTarget; },
            "troupe: a link's OneTarget must be a public `static constexpr bool`.");
    }
    if constexpr (requires { std::bool_constant<T::DiesWithTarget>{}; }) {
        type.diesWithTarget = T::DiesWithTarget;
    } else {
        static_assert(
            requires { &LinkNamesOf<T>::DiesWithTarget; } && !requires { &T::DiesWithTarget; },
            "troupe: a link's DiesWithTarget must be a public `static constexpr bool`.");
    }
    return type;
}

template <class T>
inline constexpr LinkType linkTypeOf = DescribeLink<T>();

} // namespace troupe::detail
