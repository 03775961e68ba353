#pragma once

#include "../scene.hpp"
#include "components.hpp"

#include <cstdint>

namespace troupe {

/// What a ray may hit.
struct RayFilter {
    std::uint16_t mask = 0xFFFF; ///< Of colliders' categories.
    bool sensors = false;
    EntityId ignore{};
};

struct RayHit {
    Entity entity;
    PhysicsVector point{};
    PhysicsVector normal{};
    float fraction = 0; ///< Of the way along the ray.
};

} // namespace troupe
