/// @file
/// `MachinePoint` and `MachineCorner`, the positions that a state machine tests. Include `<troupe/flow.hpp>`.
#pragma once

#include <optional>

namespace troupe {

/// A position in the game's own units, for `When::Near` and `When::Inside`.
struct MachinePoint {
    double x = 0; ///< The first coordinate.
    double y = 0; ///< The second coordinate.
    double z = 0; ///< The third coordinate, which a game in two dimensions leaves alone.

    /// Returns whether all three coordinates are equal.
    friend bool operator==(const MachinePoint&, const MachinePoint&) = default;
};

/// A corner of the box of `When::Inside`: `{x, y}` or `{x, y, z}`.
struct MachineCorner {
    double x = 0;              ///< The limit of the first coordinate.
    double y = 0;              ///< The limit of the second coordinate.
    std::optional<double> z{}; ///< The limit of the third coordinate. Without one, the box is open on that side.
};

} // namespace troupe
