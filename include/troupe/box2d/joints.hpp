/// @file
/// The components that join two bodies, and the event of one that breaks. Include `<troupe/physics.hpp>`.
///
/// A joint is plain data: write any field at any time. It rests while either entity is disabled, and the step
/// removes it when `other` has been destroyed or when it breaks.
#pragma once

#include "../scene.hpp"
#include "components.hpp"

#include <optional>

namespace troupe::physics_types {

/// How far a joint may move or turn, in metres or radians.
struct JointLimits {
    float lower = 0; ///< The least.
    float upper = 0; ///< The most, which must not be below `lower`.

    friend bool operator==(const JointLimits&, const JointLimits&) = default;
};

/// What drives a joint.
struct JointMotor {
    float speed = 0;       ///< What it tries to reach, in metres or radians a second, up to 1,000 either way.
    float strength = 1000; ///< The most force or torque that it uses, from 0 to 1,000,000,000.

    friend bool operator==(const JointMotor&, const JointMotor&) = default;
};

/// How a joint gives way.
struct JointSpring {
    float frequency = 0;       ///< How often it swings in a second, up to 1,000. Zero means that there is no spring.
    float dampingRatio = 0.7F; ///< From 0, which swings for ever, through 1, which does not overshoot, to 1,000.

    friend bool operator==(const JointSpring&, const JointSpring&) = default;
};

/// A component that keeps two points apart, as a rod, a spring or a rope does. With no spring and no limits it is a
/// rod.
struct DistanceJoint {
    Entity other{};              ///< What it is joined to, which needs a body.
    bool toWorld = false;        ///< Set this, and not `other`, to join it to the world.
    PhysicsVector anchor{};      ///< Where the joint is on this entity.
    PhysicsVector otherAnchor{}; ///< Where the joint is on `other`.

    /// The length of the rod or the spring, from 0.01 to 10,000 metres. If this is empty, the next step sets it to the
    /// distance that there is.
    std::optional<float> length{};
    JointSpring spring{};                ///< What pulls it towards `length`.
    std::optional<JointLimits> limits{}; ///< The lengths that it may have, from 0 to 10,000. A rope's begin at 0.
    bool collide = false;                ///< Whether the two bodies collide with each other.
    float breakForce = 0;                ///< It breaks if it has to bear more newtons than this. Zero means never.
};

/// A component that pins two bodies together at a point, about which they turn.
struct RevoluteJoint {
    Entity other{};         ///< What it is joined to, which needs a body.
    bool toWorld = false;   ///< Set this, and not `other`, to join it to the world.
    PhysicsVector anchor{}; ///< Where the joint is on this entity.

    /// Where the joint is on `other`. If this is empty, the next step sets it to the point that `anchor` is at.
    std::optional<PhysicsVector> otherAnchor{};

    /// This entity's angle less `other`'s, from which `limits` count. If this is empty, the next step sets it to what
    /// that is.
    std::optional<float> angle{};
    std::optional<JointLimits> limits{}; ///< How far it may turn, from -2.98 to 2.98 radians.
    std::optional<JointMotor> motor{};   ///< What turns it. A positive speed makes this entity's angle grow.
    bool collide = false;                ///< Whether the two bodies collide with each other.
    float breakForce = 0;                ///< It breaks if it has to bear more newtons than this. Zero means never.
    float breakTorque = 0; ///< It breaks if it has to bear more newton metres than this. Zero means never.
};

/// A component that lets a body slide along a line on another, and not turn.
struct PrismaticJoint {
    Entity other{};         ///< What it is joined to, which needs a body.
    bool toWorld = false;   ///< Set this, and not `other`, to join it to the world.
    PhysicsVector anchor{}; ///< Where the joint is on this entity.

    /// Where the joint is on `other`. If this is empty, the next step sets it to the point that `anchor` is at.
    std::optional<PhysicsVector> otherAnchor{};

    /// This entity's angle less `other`'s, which it keeps. If this is empty, the next step sets it to what that is.
    std::optional<float> angle{};
    PhysicsVector axis{1, 0};            ///< The direction of the line, on `other`. Its length must not be zero.
    std::optional<JointLimits> limits{}; ///< How far along the line it may be from `otherAnchor`, within 10,000 metres.
    std::optional<JointMotor> motor{};   ///< What moves it along the line.
    bool collide = false;                ///< Whether the two bodies collide with each other.
    float breakForce = 0;                ///< It breaks if it has to bear more newtons than this. Zero means never.
    float breakTorque = 0; ///< It breaks if it has to bear more newton metres than this. Zero means never.
};

/// A component that holds two bodies together.
struct WeldJoint {
    Entity other{};         ///< What it is joined to, which needs a body.
    bool toWorld = false;   ///< Set this, and not `other`, to join it to the world.
    PhysicsVector anchor{}; ///< Where the joint is on this entity.

    /// Where the joint is on `other`. If this is empty, the next step sets it to the point that `anchor` is at.
    std::optional<PhysicsVector> otherAnchor{};

    /// This entity's angle less `other`'s, which it keeps. If this is empty, the next step sets it to what that is.
    std::optional<float> angle{};
    JointSpring spring{};  ///< What lets it bend.
    bool collide = false;  ///< Whether the two bodies collide with each other.
    float breakForce = 0;  ///< It breaks if it has to bear more newtons than this. Zero means never.
    float breakTorque = 0; ///< It breaks if it has to bear more newton metres than this. Zero means never.
};

/// A component for a wheel, which turns freely and slides on a spring along a line on its vehicle.
struct WheelJoint {
    Entity other{};         ///< What it is joined to, which needs a body.
    bool toWorld = false;   ///< Set this, and not `other`, to join it to the world.
    PhysicsVector anchor{}; ///< Where the joint is on this entity.

    /// Where the joint is on `other`. If this is empty, the next step sets it to the point that `anchor` is at.
    std::optional<PhysicsVector> otherAnchor{};
    PhysicsVector axis{0, 1};            ///< The direction of the line, on `other`. Its length must not be zero.
    JointSpring spring{4, 0.7F};         ///< What pulls it towards `otherAnchor`.
    std::optional<JointLimits> limits{}; ///< How far along the line it may be from `otherAnchor`, within 10,000 metres.
    std::optional<JointMotor> motor{};   ///< What turns it. A positive speed makes this entity's angle grow.
    bool collide = false;                ///< Whether the two bodies collide with each other.
    float breakForce = 0;                ///< It breaks if it has to bear more newtons than this. Zero means never.
    float breakTorque = 0; ///< It breaks if it has to bear more newton metres than this. Zero means never.
};

/// A component that pushes a body towards a place and an angle on another, with limited strength.
struct MotorJoint {
    Entity other{};       ///< What it is joined to, which needs a body.
    bool toWorld = false; ///< Set this, and not `other`, to join it to the world.

    /// Where this entity should be, on `other`. If this is empty, the next step sets it to where it is.
    std::optional<PhysicsVector> offset{};

    /// This entity's angle less `other`'s, which it should have. If this is empty, the next step sets it to what that
    /// is.
    std::optional<float> angle{};
    float maxForce = 1000;   ///< The most that it pushes with, from 0 to 1,000,000,000 newtons.
    float maxTorque = 1000;  ///< The most that it turns with, from 0 to 1,000,000,000 newton metres.
    float correction = 0.3F; ///< How eagerly it closes the gap, from 0 to 1.
    bool collide = false;    ///< Whether the two bodies collide with each other.
    float breakForce = 0;    ///< It breaks if it has to bear more newtons than this. Zero means never.
    float breakTorque = 0;   ///< It breaks if it has to bear more newton metres than this. Zero means never.
};

/// A component that drags a point of a dynamic body towards a point of the world, on a spring.
struct MouseJoint {
    PhysicsVector target{}; ///< Where it pulls to, in the world's coordinates.

    /// The point of this entity that is held. If this is empty, the next step sets it to the one at `target`.
    std::optional<PhysicsVector> anchor{};
    JointSpring spring{5, 0.7F}; ///< What pulls it. Its frequency must be at least 0.01.
    float maxForce = 1000;       ///< The most that it pulls with, from 0 to 1,000,000,000 newtons.
    float breakForce = 0;        ///< It breaks if it has to bear more newtons than this. Zero means never.
};

/// Names a joint's component.
enum class JointKind {
    Distance,  ///< A `DistanceJoint`.
    Revolute,  ///< A `RevoluteJoint`.
    Prismatic, ///< A `PrismaticJoint`.
    Weld,      ///< A `WeldJoint`.
    Wheel,     ///< A `WheelJoint`.
    Motor,     ///< A `MotorJoint`.
    Mouse,     ///< A `MouseJoint`.
};

/// Tells the entity that had a joint that it has broken. It is addressed to that entity, and comes as the tick ends.
/// The component has been removed by then.
struct JointBreak {
    JointKind kind = JointKind::Distance; ///< Which of the entity's joints it was.
    Entity other{};                       ///< What it was joined to, or null for the world.
    float force = 0;                      ///< The newtons that it bore.
    float torque = 0;                     ///< The newton metres that it bore.
};

} // namespace troupe::physics_types
