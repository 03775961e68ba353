#pragma once

#include "../config.hpp"

namespace troupe::detail {

// <algorithm> is slow to compile, and <windows.h> defines min and max.
template <class T>
TROUPE_DETAIL_INLINE constexpr T Lesser(T a, T b) noexcept {
    return b < a ? b : a;
}

template <class T>
TROUPE_DETAIL_INLINE constexpr T Greater(T a, T b) noexcept {
    return a < b ? b : a;
}

} // namespace troupe::detail
