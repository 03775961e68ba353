#pragma once

#include "../../core.hpp"
#include "../components.hpp"
#include "colliders.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

// What a simulation is made again from. It holds no address, and nothing of Box2D's.
namespace troupe::box2d_detail {

/// An entity as it is in the world. Its components may have been written since, and the next step must find that out.
struct SimulatedState {
    std::optional<EntityId> owner; ///< The ancestor whose body it is part of. Then only its colliders and `pose` count.
    BodyType type = BodyType::Static;
    bool fixedRotation = false;
    Colliders colliders;
    PhysicsPose pose;                    ///< In the world, or on its owner.
    std::optional<PhysicsPose> previous; ///< Where it was before the last step, if that moved it.
    PhysicsPose seen;                    ///< What the transform last said.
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
    float impulse = 0;
    bool interrupted = false; ///< It ends with the next step, even if the two still touch.
};

/// How hard one point of a contact pushed in the last step.
struct ImpulseState {
    EntityId ids[2];              ///< The lesser first.
    std::uint8_t circles = 0;     ///< A bit for each of the two, which is set if the collider is its circle.
    std::uint32_t shapes[2] = {}; ///< For each of the two, zero for its box or its circle, or else which shape it is.
    std::uint32_t feature = 0;    ///< Which corner met which edge.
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
    return std::tie(a.circles, a.shapes[0], a.shapes[1], a.feature) <
           std::tie(b.circles, b.shapes[0], b.shapes[1], b.feature);
}

} // namespace troupe::box2d_detail
