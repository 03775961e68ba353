#pragma once

#include "../config.hpp"

#include <type_traits>

namespace troupe::detail {

/// `std::exchange` for plain values. At -O0 that one is four functions to compile and to call, for each type.
template <class T>
TROUPE_DETAIL_INLINE constexpr T Exchange(T& variable, std::type_identity_t<T> value) noexcept {
    const T old = variable;
    variable = value;
    return old;
}

} // namespace troupe::detail
