#pragma once

#include "../../core/timestep.hpp"
#include "../phase.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

inline constexpr std::size_t PhaseCount = 3;

/// How far a scene has run. Only its `FrameRunner` writes this, and only a snapshot or a saved game takes it back.
struct Timeline {
    double times[PhaseCount] = {}; ///< The sum of what each phase has been given.
    double unscaled = 0;           ///< The sum of the frames' own lengths, paused or not.
    Timestep unscaledStep;         ///< The latest of those.
    std::uint64_t frameCount = 0;
    std::uint64_t tickCount = 0;
};

} // namespace troupe::detail
