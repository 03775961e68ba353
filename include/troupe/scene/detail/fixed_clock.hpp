#pragma once

#include "../../core/detail/lesser_greater.hpp"

namespace troupe::detail {

/// Turns frame times into whole fixed ticks.
struct FixedClock {
    /// Adds a frame's time, and returns the ticks that are due. Time past the cap is dropped: owing it would make
    /// the next frame longer still.
    int Advance(double seconds) noexcept {
        // A float's 0.02 is a hair short of a double's, and should still be one tick.
        constexpr double tolerance = 1e-5;
        const double due = (saved + seconds) / step;
        if (due >= static_cast<double>(maxTicks) + 1 - tolerance) {
            saved = 0;
            return maxTicks;
        }
        const int ticks = static_cast<int>(due + tolerance);
        const double rest = due - ticks;
        saved = ticks != 0 && rest < tolerance ? 0 : rest * step;
        return ticks;
    }

    [[nodiscard]] float Alpha() const noexcept { return static_cast<float>(Lesser(saved / step, 1.0)); }

    double step = 1.0 / 60;
    double saved = 0;
    int maxTicks = 8;
};

} // namespace troupe::detail
