/// @file
/// The components that make an entity take part in physics. Include `<troupe/box2d.hpp>`.
#pragma once

#include <cstdint>

namespace troupe {

/// A position, a direction, a velocity or a force in the plane.
struct PhysicsVector {
    float x = 0; ///< The part along the x axis.
    float y = 0; ///< The part along the y axis, which the default gravity takes to point up.

    friend bool operator==(const PhysicsVector&, const PhysicsVector&) = default;
};

/// Where a body is in the world. It is all that physics knows of the game's transform.
struct PhysicsPose {
    float x = 0;     ///< Metres along the x axis, within 1,000,000 of zero.
    float y = 0;     ///< Metres along the y axis, within 1,000,000 of zero.
    float angle = 0; ///< Radians, from the x axis towards the y axis.

    friend bool operator==(const PhysicsPose&, const PhysicsPose&) = default;
};

/// What moves a `RigidBody`.
enum class BodyType {
    Static,    ///< It moves only when its transform is written.
    Kinematic, ///< It moves by its velocity, and nothing pushes it.
    Dynamic,   ///< It is moved by gravity, forces and contacts.
};

/// A component that lets an entity move. An entity with a collider and no `RigidBody` is static.
///
/// It is plain data, in metres, kilograms, seconds and radians. Write any field at any time, and the next step follows.
/// A value that is NaN or out of range keeps the entity out of the simulation: see `PhysicsOptions::onError`.
struct RigidBody {
    BodyType type = BodyType::Dynamic; ///< What moves it.
    PhysicsVector velocity{};          ///< Metres a second. Each step reads it, and then writes it.
    float angularVelocity = 0;         ///< Radians a second. Each step reads it, and then writes it.
    float gravityScale = 1;            ///< Multiplies gravity for this body, by -1,000 to 1,000.
    float linearDamping = 0;           ///< How fast it loses velocity, from 0 to 1,000,000.
    float angularDamping = 0;          ///< How fast it loses angular velocity, from 0 to 1,000,000.
    bool fixedRotation = false;        ///< If true, it never turns.
    bool bullet = false;               ///< Keeps a fast body from passing through other dynamic ones, at a cost.
    bool canSleep = true;              ///< Lets a dynamic body that barely moves come to rest, which saves time.

    /// @{
    /// Add to these to push or turn the body. The next step applies them at the centre of mass, and sets them to zero.
    /// A force or a torque acts for the length of the step, and an impulse at once.
    PhysicsVector force{};
    PhysicsVector impulse{};
    float torque = 0;
    float angularImpulse = 0;
    /// @}
};

// The colliders repeat their common fields, since designated initialisers cannot name those of a base.

/// A component that gives an entity a rectangle to collide with. Write any field at any time, as in a `RigidBody`.
struct BoxCollider {
    float width = 1;             ///< Metres, from 0.01 to 10,000.
    float height = 1;            ///< Metres, from 0.01 to 10,000.
    PhysicsVector offset{};      ///< Where its centre is on the body. It must be within 100 times its shorter side.
    float density = 1;           ///< Kilograms for each square metre, from 0.001 to 1,000,000.
    float friction = 0.3F;       ///< How much it resists sliding, from 0 to 1,000.
    float restitution = 0;       ///< How much it bounces, from 0 to 1.
    bool sensor = false;         ///< If true, it reports overlaps, and neither pushes nor weighs.
    std::uint16_t category = 1;  ///< What it is, as bits. Two colliders meet if each one's is in the other's `mask`.
    std::uint16_t mask = 0xFFFF; ///< The categories that it meets, as bits.

    friend bool operator==(const BoxCollider&, const BoxCollider&) = default;
};

/// A component that gives an entity a circle to collide with. Write any field at any time, as in a `RigidBody`.
/// An entity may have a `BoxCollider` as well.
struct CircleCollider {
    float radius = 0.5F;         ///< Metres, from 0.005 to 5,000.
    PhysicsVector offset{};      ///< Where its centre is on the body. It must be within 100 times its diameter.
    float density = 1;           ///< Kilograms for each square metre, from 0.001 to 1,000,000.
    float friction = 0.3F;       ///< How much it resists sliding, from 0 to 1,000.
    float restitution = 0;       ///< How much it bounces, from 0 to 1.
    bool sensor = false;         ///< If true, it reports overlaps, and neither pushes nor weighs.
    std::uint16_t category = 1;  ///< What it is, as bits. Two colliders meet if each one's is in the other's `mask`.
    std::uint16_t mask = 0xFFFF; ///< The categories that it meets, as bits.

    friend bool operator==(const CircleCollider&, const CircleCollider&) = default;
};

} // namespace troupe
