#pragma once

#include <cfloat>

namespace troupe::detail {

// The `z` of a corner that has none. Finite, since games are often built with -ffast-math.
inline constexpr double OpenBelow = -DBL_MAX;
inline constexpr double OpenAbove = -OpenBelow;

} // namespace troupe::detail
