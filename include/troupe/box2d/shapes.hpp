/// @file
/// Capsules, polygons, chains and one-way platforms. Include `<troupe/physics.hpp>`.
#pragma once

#include "components.hpp"

#include <cstdint>
#include <vector>

namespace troupe::physics_types {

/// A component that gives an entity a rectangle with its two shorter sides made round, which suits a character. Write
/// any field at any time, as in a `RigidBody`.
struct CapsuleCollider {
    float width = 0.5F;          ///< Metres, from 0.01 to 10,000.
    float height = 1;            ///< Metres, from 0.01 to 10,000.
    PhysicsVector offset{};      ///< Where its centre is on the entity. It must be within 100 times its shorter side.
    float density = 1;           ///< Kilograms for each square metre, from 0.001 to 1,000,000.
    float friction = 0.3F;       ///< How much it resists sliding, from 0 to 1,000.
    float restitution = 0;       ///< How much it bounces, from 0 to 1.
    bool sensor = false;         ///< If true, it reports overlaps, and neither pushes nor weighs.
    std::uint16_t category = 1;  ///< What it is, as bits. Two colliders meet if each one's is in the other's `mask`.
    std::uint16_t mask = 0xFFFF; ///< The categories that it meets, as bits.

    friend bool operator==(const CapsuleCollider&, const CapsuleCollider&) = default;
};

/// A component that gives an entity a polygon to collide with, which may be concave. Write any field at any time.
struct PolygonCollider {
    /// Its corners, in either direction: from 3 to 256, each within 5,000 metres of zero. The outline must not cross
    /// or touch itself. A corner within a centimetre of the one before, or in line with its neighbours, is passed over.
    std::vector<PhysicsVector> points{{-0.5F, -0.5F}, {0.5F, -0.5F}, {0, 0.5F}};
    PhysicsVector offset{};      ///< What is added to each point, within 5,000 metres.
    float density = 1;           ///< Kilograms for each square metre, from 0.001 to 1,000,000.
    float friction = 0.3F;       ///< How much it resists sliding, from 0 to 1,000.
    float restitution = 0;       ///< How much it bounces, from 0 to 1.
    bool sensor = false;         ///< If true, it reports overlaps, and neither pushes nor weighs.
    std::uint16_t category = 1;  ///< What it is, as bits. Two colliders meet if each one's is in the other's `mask`.
    std::uint16_t mask = 0xFFFF; ///< The categories that it meets, as bits.

    friend bool operator==(const PolygonCollider&, const PolygonCollider&) = default;
};

/// A component that gives an entity a line of ground, along which bodies slide without catching. It is solid only from
/// the left of its direction: from above if it runs towards +x, and from outside if it is a clockwise loop. It has no
/// inside, so its body cannot be dynamic. Write any field at any time.
struct ChainCollider {
    /// From 2 to 10,000 points, each within 5,000 metres of zero. One within a centimetre of the one before is passed
    /// over.
    std::vector<PhysicsVector> points{{-1, 0}, {1, 0}};
    bool loop = false;           ///< If true, the last point is joined to the first, and there must be at least 3.
    PhysicsVector offset{};      ///< What is added to each point, within 5,000 metres.
    float friction = 0.3F;       ///< How much it resists sliding, from 0 to 1,000.
    float restitution = 0;       ///< How much it bounces, from 0 to 1.
    std::uint16_t category = 1;  ///< What it is, as bits. Two colliders meet if each one's is in the other's `mask`.
    std::uint16_t mask = 0xFFFF; ///< The categories that it meets, as bits.

    friend bool operator==(const ChainCollider&, const ChainCollider&) = default;
};

/// A component that makes its entity's colliders solid only for what lands on them. A body passes through from below
/// and from the side, with no events.
struct OneWayPlatform {
    PhysicsVector direction{0, 1}; ///< The way that the solid side faces, on the entity. Its length must not be zero.

    friend bool operator==(const OneWayPlatform&, const OneWayPlatform&) = default;
};

} // namespace troupe::physics_types
