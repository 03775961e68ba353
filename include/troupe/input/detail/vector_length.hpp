#pragma once

#if !defined(__GNUC__) && !defined(__clang__)
#include <cmath>
#endif

namespace troupe::detail {

inline float LengthOf(float x, float y) noexcept {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_sqrtf(x * x + y * y); // <cmath> would cost each file more than all of this layer
#else
    return std::sqrt(x * x + y * y);
#endif
}

} // namespace troupe::detail
