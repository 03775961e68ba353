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

template <class T>
constexpr LinkType DescribeLink() noexcept {
    static_assert(Component<T> && !Hosting<T>::IsHosted,
                  "troupe: a kind of link is a class or an enum, and is neither an entity nor a script.");
    LinkType type{&componentTypeOf<T>, false, false};
    if constexpr (requires { std::bool_constant<T::OneTarget>{}; }) {
        type.oneTarget = T::OneTarget;
    } else {
        static_assert(!requires { &T::OneTarget; }, "troupe: a link's OneTarget must be a `static constexpr bool`.");
    }
    if constexpr (requires { std::bool_constant<T::DiesWithTarget>{}; }) {
        type.diesWithTarget = T::DiesWithTarget;
    } else {
        static_assert(
            !requires { &T::DiesWithTarget; }, "troupe: a link's DiesWithTarget must be a `static constexpr bool`.");
    }
    return type;
}

template <class T>
inline constexpr LinkType linkTypeOf = DescribeLink<T>();

} // namespace troupe::detail
