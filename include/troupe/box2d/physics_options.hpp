/// @file
/// `PhysicsOptions`, the settings of a scene's physics. Include `<troupe/box2d.hpp>`.
#pragma once

#include "../core/fwd.hpp"
#include "../core/result.hpp"
#include "components.hpp"

#include <functional>

namespace troupe {

/// The settings that `AddPhysics` takes. One that is out of range is misuse.
struct PhysicsOptions {
    PhysicsVector gravity{0, -9.81F}; ///< Metres a second squared, from -10,000 to 10,000 on each axis.
    int order = 1000;                 ///< The step's place among the scripts and systems of `Phase::FixedUpdate`.
    int velocityIterations = 8;       ///< How many passes Box2D 2.4 makes over velocities in a step. At least 1.
    int positionIterations = 3;       ///< How many passes Box2D 2.4 makes over positions in a step. At least 1.

    /// Is told, once, of an entity that has no transform, or has a value that is NaN or out of range. The entity stays
    /// out of the simulation until that is mended. If this is empty, the error is written to stderr.
    std::function<void(Entity, const DataError&)> onError{};

    /// If true, a game that has been rewound or loaded plays on bit for bit as one that never was. Otherwise it is only
    /// close. The cost is that Box2D's world is built again after every step, and that no body sleeps.
    bool exactRewind = false;

    int subSteps = 4; ///< How many parts Box2D 3 cuts a step into. At least 1.

    /// Bodies that meet at less than this many metres a second do not bounce, so that they come to rest. From 0 to
    /// 1,000,000.
    float restitutionThreshold = 1;

    /// If true, each transform is relative to those of its entity's ancestors, and a collider with no `RigidBody` is
    /// part of the body of the nearest ancestor that has one. Otherwise physics takes no notice of parents.
    bool followHierarchy = false;
};

} // namespace troupe
