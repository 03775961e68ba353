#pragma once

#include "../phase.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

inline constexpr std::size_t PhaseCount = 3;

/// How far a scene has run. Only its `FrameRunner` writes this, and nothing in it ever goes back.
struct Timeline {
    double times[PhaseCount] = {}; ///< The sum of what each phase has been given.
    std::uint64_t frameCount = 0;
    std::uint64_t tickCount = 0;
};

} // namespace troupe::detail
