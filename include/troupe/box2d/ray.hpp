/// @file
/// What the queries of `Physics` take and return. Include `<troupe/box2d.hpp>`.
#pragma once

#include "../scene.hpp"
#include "components.hpp"
#include "detail/remembered_id.hpp"

#include <cstdint>

namespace troupe {

/// Chooses what a ray or a probe may hit.
struct RayFilter {
    std::uint16_t mask = 0xFFFF; ///< The categories of the colliders that it may hit, as bits.
    bool sensors = false;        ///< Whether it may hit sensors.

    /// An entity that it passes through, such as the one that casts it, with any colliders that have joined its body.
    /// It is an `EntityId`, which also remembers the scene of an `Entity` that it is given.
    box2d_detail::RememberedId ignore{};
};

/// Where a ray or a probe met a collider.
struct RayHit {
    Entity entity;          ///< The entity that has the collider.
    PhysicsVector point{};  ///< The point, in the world's coordinates.
    PhysicsVector normal{}; ///< The direction in which the collider's surface faces there.
    float fraction = 0;     ///< How far along the ray the point is, from 0 at its start to 1 at its end.
};

} // namespace troupe
