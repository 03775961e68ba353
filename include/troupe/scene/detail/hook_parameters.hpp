#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "../../core/timestep.hpp"

#include <type_traits>

namespace troupe::detail {

/// A class that one number of seconds makes, with nothing cut off. Two numbers make a vector.
template <class T>
concept MadeOfSeconds =
    std::is_class_v<T> && requires(float seconds) { T{seconds}; } && !requires(float x) { T{x, x}; };

/// A struct of one float is most often a component, which is a mistake to take by value.
template <class T>
concept LooksLikeTime = MadeOfSeconds<T> && (!std::is_aggregate_v<T> || std::is_convertible_v<T, float> ||
                                             requires(T time) { time.GetSeconds(); });

/// Whether an update hook's first parameter is given the time.
template <class P, class T = std::remove_cvref_t<P>>
concept TimeParameter = std::is_same_v<P, Timestep> || std::is_same_v<P, const Timestep&> ||
                        (std::is_floating_point_v<T> && !std::is_same_v<P, T&>) || Timestep::ConvertsTo<T> ||
                        (!std::is_lvalue_reference_v<P> && LooksLikeTime<T>);

/// Whether only its shape says that a time parameter is one.
template <class P, class T = std::remove_cvref_t<P>>
concept IsGuessedTime = !std::is_same_v<T, Timestep> && std::is_class_v<T> && !Timestep::ConvertsTo<T>;

/// Whether the first of a hook's components could have been meant as the time.
template <class... Ps>
inline constexpr bool FirstMayBeTime = false;

template <class First, class... Rest>
inline constexpr bool FirstMayBeTime<First&, Rest...> = MadeOfSeconds<std::remove_const_t<First>>;

/// Splits an update hook's parameters into the time, which is `void` if it takes none, and the components.
template <class List>
struct HookParameters {
    using Time = void;
    using Components = List;
};

template <TimeParameter First, class... Rest>
struct HookParameters<TypeList<First, Rest...>> {
    using Time = First;
    using Components = TypeList<Rest...>;
};

/// A `std::chrono::duration`, which may count something other than seconds.
template <class T>
concept Duration = requires(T time) {
    time.count();
    T::period::num;
};

template <class T>
TROUPE_DETAIL_INLINE T TimeAs(Timestep dt) {
    if constexpr (Duration<T>) {
        using Count = typename T::rep;
        return T{Count{dt.GetSeconds()} * static_cast<Count>(T::period::den) / static_cast<Count>(T::period::num)};
    } else {
        return T{dt.GetSeconds()};
    }
}

} // namespace troupe::detail
