#pragma once

/// @file
/// `Phase`, the parts of a frame. Include <troupe/scene.hpp>.

namespace troupe {

/// The parts of a frame, in the order that they run. `ScriptableEntity` tells what happens within each.
enum class Phase {
    FixedUpdate, ///< A fixed tick. It always has the same length, and runs zero or more times in a frame.
    Update,      ///< Runs once in a frame, after the fixed ticks.
    LateUpdate,  ///< Runs once in a frame, last. It suits what follows other things, such as a camera.
};

} // namespace troupe
