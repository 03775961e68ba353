/// @file
/// `StableAddress`, for components that must never move. Include `<troupe/ecs.hpp>`.
#pragma once

namespace troupe {

/// Specialise this to true for a component that others point at. It then never moves, and sorting it does not compile.
///
/// ```cpp
/// template <> inline constexpr bool troupe::StableAddress<Body> = true;
/// ```
template <class T>
inline constexpr bool StableAddress = false;

} // namespace troupe
