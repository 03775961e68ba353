#pragma once

#include "../config.hpp"

namespace troupe::detail {

/// `std::addressof`, without all of <memory>.
template <class T>
TROUPE_DETAIL_INLINE constexpr T* AddressOf(T& object) noexcept {
    return __builtin_addressof(object);
}

} // namespace troupe::detail
