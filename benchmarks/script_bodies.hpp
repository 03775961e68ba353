#pragma once

// What a script of each type does in a frame.

#include "harness.hpp"

#include <cmath>

namespace bench {

/// Two multiplications and two additions, so that the call is most of the cost.
template <int Type>
struct TrivialBody {
    void Step(float dt, Position& p) const {
        constexpr float pull = 0.25F * (Type + 1);
        if constexpr (Type % 2 == 0) {
            p.x += speed * dt;
            p.y += pull * dt;
        } else {
            p.x -= pull * dt;
            p.y += speed * dt;
        }
    }

    float speed;
};

/// Walks around a square. Which side it is on differs from one entity to the next.
template <int Type>
struct BranchingBody {
    void Step(float dt, Position& p) const {
        constexpr float side = 2 + Type;
        const float stride = speed * dt;
        if (p.x > 2 * side || p.y > 2 * side) {
            p = {p.x / 256, p.y / 256};
        } else if (p.y <= 0 && p.x < side) {
            p.x += stride;
        } else if (p.x >= side && p.y < side) {
            p.y += stride;
        } else if (p.y >= side && p.x > 0) {
            p.x -= stride;
        } else {
            p.y -= stride;
        }
    }

    float speed;
};

/// Steers past eight beacons, with a square root and a division for each.
template <int Type>
struct HeavyBody {
    void Step(float dt, Position& p) const {
        Velocity heading{};
        for (int beacon = 0; beacon < 8; ++beacon) {
            const float dx = static_cast<float>(128 * beacon) - p.x;
            const float dy = static_cast<float>(64 * ((beacon + Type) % 8)) - p.y;
            const float weight = speed / std::sqrt(dx * dx + dy * dy + 1);
            heading.x += dy * weight;
            heading.y -= dx * weight;
        }
        p.x += heading.x * dt;
        p.y += heading.y * dt;
    }

    float speed;
};

} // namespace bench
