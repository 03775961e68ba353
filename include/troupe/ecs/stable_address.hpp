#pragma once

namespace troupe {

/// Specialise to true for a component that others point at: it then never moves.
template <class T>
inline constexpr bool StableAddress = false;

} // namespace troupe
