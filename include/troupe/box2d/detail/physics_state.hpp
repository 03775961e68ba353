#pragma once

#include "../../core.hpp"
#include "../components.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What a simulation is made again from. It holds no address, and nothing of Box2D's.
namespace troupe::box2d_detail {

/// What a body is built from. When any of it changes, the body is built again.
struct Build {
    BodyType type = BodyType::Static;
    bool fixedRotation = false;
    std::optional<BoxCollider> box;
    std::optional<CircleCollider> circle;

    friend bool operator==(const Build&, const Build&) = default;
};

/// A body as it is in the world. Its components may have been written since, and the next step must find that out.
struct SimulatedState {
    Build build;
    PhysicsPose pose;
    PhysicsPose seen; ///< What the transform last said.
    PhysicsVector velocity;
    float angularVelocity = 0;
    float gravityScale = 1;
    bool asleep = false;
};

struct BodyState {
    EntityId id; ///< It may have died since the last step.
    bool started = false;
    std::string fault;
    std::optional<SimulatedState> simulated;
};

/// What one of two entities has been told of their contact.
enum class Side : std::uint8_t { Untold, Entered, Done };

struct TouchState {
    EntityId ids[2]; ///< The lesser first.
    bool sensor = false;
    PhysicsVector normal;
    PhysicsVector point;
    Side sides[2] = {Side::Untold, Side::Untold};
};

/// How hard one point of a contact pushed in the last step.
struct ImpulseState {
    EntityId ids[2];           ///< The lesser first.
    std::uint8_t circles = 0;  ///< A bit for each of the two, which is set if the collider is its circle.
    std::uint32_t feature = 0; ///< Which corner met which edge.
    float normal = 0;
    float tangent = 0;
};

struct WorldState {
    PhysicsVector gravity;
    float lastStep = 0;                 ///< The seconds that the impulses acted for, or zero before the first step.
    std::vector<BodyState> bodies;      ///< In the order of indexes.
    std::vector<ImpulseState> impulses; ///< In the order of `ComesBefore`.
};

struct PhysicsState {
    WorldState world;
    std::vector<TouchState> touches;
};

inline bool ComesBefore(const ImpulseState& a, const ImpulseState& b) noexcept {
    if (a.ids[0] != b.ids[0] || a.ids[1] != b.ids[1]) {
        return a.ids[0] != b.ids[0] ? a.ids[0] < b.ids[0] : a.ids[1] < b.ids[1];
    }
    return a.circles != b.circles ? a.circles < b.circles : a.feature < b.feature;
}

} // namespace troupe::box2d_detail
