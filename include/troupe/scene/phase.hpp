#pragma once

#include <cstddef>

namespace troupe {

/// The parts of a frame, in order.
enum class Phase { FixedUpdate, Update, LateUpdate };

namespace detail {
inline constexpr std::size_t PhaseCount = 3;
}

} // namespace troupe
