#pragma once

#include "../components.hpp"
#include "body.hpp"
#include "world.hpp"

#include <algorithm>

namespace troupe::box2d_detail {

inline float Capped(double speed) noexcept {
    return Narrow(std::clamp(speed, -1e6, 1e6));
}

/// Gives Box2D what the game has written in a `RigidBody`. Forces become velocity here and not in Box2D, so that no
/// finite one can overflow its solver.
inline void Drive(Body& body, const RigidBody& wanted, float dt) {
    const auto speed = [dt](float before, float force, float impulse, double resistance) {
        const double gained = resistance > 0 ? (Wide(force) * Wide(dt) + Wide(impulse)) / resistance : 0;
        return Capped(Wide(before) + gained);
    };
    const Motion motion{
        {speed(wanted.velocity.x, wanted.force.x, wanted.impulse.x, body.mass.mass),
         speed(wanted.velocity.y, wanted.force.y, wanted.impulse.y, body.mass.mass)},
        body.fixedRotation ? 0 : speed(wanted.angularVelocity, wanted.torque, wanted.angularImpulse, body.mass.inertia),
        wanted.gravityScale};
    // A velocity that cannot be taken wakes the body too, so that the step writes the true one.
    if (motion != body.motion || motion.velocity != wanted.velocity ||
        motion.angularVelocity != wanted.angularVelocity) {
        body.motion = motion;
        World::SetAwake(body, true);
        World::SetMotion(body);
    }
    // Box2D takes a slow body to be at rest, and stops it.
    const bool isDriven =
        body.type == BodyType::Kinematic && (motion.velocity != PhysicsVector() || motion.angularVelocity != 0);
    const Settings settings{wanted.linearDamping, wanted.angularDamping, wanted.bullet, wanted.canSleep && !isDriven};
    if (settings != body.settings) {
        body.settings = settings;
        World::SetSettings(body);
    }
}

} // namespace troupe::box2d_detail
