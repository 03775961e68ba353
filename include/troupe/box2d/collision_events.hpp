/// @file
/// The events that entities are sent when they meet and part. Include `<troupe/box2d.hpp>`.
#pragma once

#include "../scene.hpp"
#include "components.hpp"

namespace troupe {

/// Tells an entity that it has begun to touch another. Each of the two is sent one, addressed to it, after the step.
/// One of the two must be dynamic, for a sensor too.
///
/// A script hears it by having a public member function with this signature. Include `<troupe/box2d.hpp>` before the
/// script's class.
///
/// ```cpp
/// struct Ball : ScriptableEntity {
///     void OnCollisionEnter(const CollisionEnter& hit) { if (hit.sensor) hit.other.Destroy(); }
/// };
/// ```
struct CollisionEnter {
    Entity other; ///< The other entity. It is dead if a listener that heard of the contact first has destroyed it.

    /// The direction from the other entity towards this one, so up for what has landed. It is zero for a sensor.
    PhysicsVector normal{};
    PhysicsVector point{}; ///< Where they met, in the world's coordinates. It is zero for a sensor.
    bool sensor = false;   ///< Whether either collider is a sensor.

    /// How hard they hit, in newton seconds: what stops or bounces the two, if neither turns or is held. It is zero for
    /// a sensor.
    float impulse = 0;
};

/// Follows each `CollisionEnter` once, when the two entities have parted or one has left the simulation.
/// A script hears it by having a public `void OnCollisionExit(const CollisionExit&)`.
struct CollisionExit {
    Entity other;           ///< The other entity. It may be dead.
    PhysicsVector normal{}; ///< The normal that the `CollisionEnter` had.
    bool sensor = false;    ///< Whether either collider is a sensor.
};

} // namespace troupe
