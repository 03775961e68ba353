#pragma once

#include "type_info.hpp"

#include <cstddef>
#include <type_traits>

namespace troupe::detail {

/// What snapshots and saved games must know of a timer's action or a listener.
struct CallbackShape {
    const TypeInfo* method; ///< The `MethodKey` of the script's own member function that it calls, or null.
    std::size_t bytes;      ///< Its size, if its bytes are all its state. Otherwise zero.
    bool rewinds;           ///< Its bytes are all its state, or calling it does not change it.
};

/// A type for each member function.
template <auto Member>
struct MethodKey {};

template <class F, bool IsConst>
inline constexpr CallbackShape callbackShapeOf{nullptr, std::is_trivially_destructible_v<F> ? sizeof(F) : 0,
                                               std::is_trivially_destructible_v<F> || IsConst};

template <auto Member>
inline constexpr CallbackShape methodCallbackOf{&typeInfoOf<MethodKey<Member>>, 0, true};

} // namespace troupe::detail
