#pragma once

#include "../../core/config.hpp"

namespace troupe::detail {

/// A float's 0.02 is a hair short of a double's. So whatever is due within this part of a frame counts as due.
inline constexpr double TimeTolerance = 1e-3;

/// Returns the time, or zero if it is negative. Misuse if it is NaN.
double RequireSeconds(const char* operation, double seconds);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "seconds.ipp"
#endif
