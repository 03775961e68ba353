#pragma once

#include <cstdint>

// Plain data in metres, kilograms, seconds and radians. Any field may be written at any time.
namespace troupe {

struct PhysicsVector {
    float x = 0, y = 0;

    friend bool operator==(const PhysicsVector&, const PhysicsVector&) = default;
};

/// Where a body is. It is what physics knows of the game's transform.
struct PhysicsPose {
    float x = 0, y = 0, angle = 0;

    friend bool operator==(const PhysicsPose&, const PhysicsPose&) = default;
};

enum class BodyType {
    Static,    ///< Moves only when its transform is written.
    Kinematic, ///< Moves by its velocity, and nothing pushes it.
    Dynamic,
};

/// Lets an entity move. A collider without one is static.
struct RigidBody {
    BodyType type = BodyType::Dynamic;
    PhysicsVector velocity{};
    float angularVelocity = 0;
    float gravityScale = 1;
    float linearDamping = 0;
    float angularDamping = 0;
    bool fixedRotation = false;
    bool bullet = false;  ///< Keeps a fast body from passing through other dynamic ones, at a cost.
    bool canSleep = true; ///< Lets a dynamic body that barely moves come to rest, which saves time.

    // Add to these. The next step applies them at the centre of mass, and sets them to zero.
    PhysicsVector force{};
    PhysicsVector impulse{};
    float torque = 0;
    float angularImpulse = 0;
};

// The colliders repeat their common fields, since designated initialisers cannot name those of a base.

struct BoxCollider {
    float width = 1, height = 1;
    PhysicsVector offset{};
    float density = 1;
    float friction = 0.3F;
    float restitution = 0;
    bool sensor = false;        ///< It reports overlaps, and neither pushes nor weighs.
    std::uint16_t category = 1; ///< Bits. Two colliders meet if each one's category is in the other's mask.
    std::uint16_t mask = 0xFFFF;

    friend bool operator==(const BoxCollider&, const BoxCollider&) = default;
};

struct CircleCollider {
    float radius = 0.5F;
    PhysicsVector offset{};
    float density = 1;
    float friction = 0.3F;
    float restitution = 0;
    bool sensor = false;
    std::uint16_t category = 1;
    std::uint16_t mask = 0xFFFF;

    friend bool operator==(const CircleCollider&, const CircleCollider&) = default;
};

} // namespace troupe
