#pragma once

#include "../scene.hpp"
#include "components.hpp"

namespace troupe {

/// Two entities have begun to touch. Each is sent one, after the step.
struct CollisionEnter {
    Entity other;           ///< Dead if a listener that heard of this contact first has destroyed it.
    PhysicsVector normal{}; ///< From the other towards this one, so up for what has landed. Zero for a sensor.
    PhysicsVector point{};  ///< In the world. Zero for a sensor.
    bool sensor = false;    ///< Whether either collider is one.
};

/// Follows each `CollisionEnter` once, when the two have parted or one has left the simulation.
struct CollisionExit {
    Entity other;           ///< It may be dead.
    PhysicsVector normal{}; ///< As it was on entering.
    bool sensor = false;
};

} // namespace troupe
