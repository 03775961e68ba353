#pragma once

#include "../../core.hpp"
#include "../components.hpp"
#include "colliders.hpp"
#include "geometry.hpp"
#include "hull.hpp"
#include "version.hpp"

#include <array>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace troupe::box2d_detail {

#if TROUPE_BOX2D_MAJOR == 2
struct BodyHandle {
    b2Body* body = nullptr;
    std::size_t place = 0; ///< Among the bodies that can move.
};
using ShapeHandle = std::array<b2Fixture*, 3>; ///< A capsule is a box and two circles.
using JointHandle = b2Joint*;
#else
struct BodyHandle {
    b2BodyId body{};
    b2Rot rotation{}; ///< What the body's angle was last worked out from.
};
using ShapeHandle = b2ShapeId;
using JointHandle = b2JointId;
#endif

inline b2Vec2 ToBox2d(Vec v) noexcept {
    return {Narrow(v.x), Narrow(v.y)};
}

inline PhysicsVector FromBox2d(b2Vec2 v) noexcept {
    return {v.x, v.y};
}

inline b2BodyType ToBox2d(BodyType type) noexcept {
    return type == BodyType::Dynamic ? b2_dynamicBody : type == BodyType::Kinematic ? b2_kinematicBody : b2_staticBody;
}

inline b2AABB ToBox2d(const Bounds& bounds) noexcept {
    return {ToBox2d(bounds.low), ToBox2d(bounds.high)};
}

struct Member;
struct Part;

/// What Box2D is told before a step, when any of it has changed.
struct Motion {
    PhysicsVector velocity; ///< Of the centre of mass.
    float angularVelocity = 0;
    float gravityScale = 1;

    friend bool operator==(const Motion&, const Motion&) = default;
};

struct Settings {
    float linearDamping = 0;
    float angularDamping = 0;
    bool bullet = false;
    bool canSleep = true;

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// Zero unless the body is dynamic.
struct Mass {
    double mass = 0;
    Vec centre;
    double inertia = 0; ///< About the centre. Zero if it cannot turn.
};

/// One rigid body, as troupe knows it. Box2D's can be made again from this at any time.
/// Invariant: outside a step, `pose`, `motion` and `settings` are what Box2D has.
struct Body {
    [[nodiscard]] bool IsDynamic() const noexcept { return type == BodyType::Dynamic; }

    [[nodiscard]] Vec VelocityAt(Vec point) const noexcept {
        return motion.angularVelocity == 0
                   ? Vec(motion.velocity)
                   : motion.velocity - Wide(motion.angularVelocity) * RightOf(point - Frame(pose).Apply(mass.centre));
    }

    EntityId id;
    BodyType type = BodyType::Static;
    bool fixedRotation = false;
    bool reshaped = false; ///< Its mass waits to be worked out.
    PhysicsPose pose;
    PhysicsPose previous; ///< Where it was before the last step.
    Motion motion;
    Settings settings;
    BodyHandle handle;
    Member* member = nullptr; ///< The one that holds this.
    Mass mass;
    std::vector<Part*> parts;         ///< In the order of their ids.
    std::vector<PhysicsPose> bounces; ///< Where a bullet changed course in this step.
};

/// One of Box2D's shapes.
struct Piece : Cutting {
    Part* part = nullptr;
    ShapeHandle handle{};
};

/// What one entity adds to a body, which may be an ancestor's.
struct Part {
    EntityId id;
    Body* body = nullptr;  ///< Null while the entity is out of the simulation.
    std::optional<Vec> up; ///< On the body, the way that a one-way platform faces.
    PhysicsPose placement; ///< Where the entity is on the body.
    Colliders colliders;
    std::vector<Piece> pieces; ///< Box2D has their addresses.
};

/// Whether the filters of two pieces let them meet.
inline bool MayMeet(const Piece& a, const Piece& b) noexcept {
    return (a.form.category & b.form.mask) != 0 && (b.form.category & a.form.mask) != 0 &&
           a.part->body != b.part->body && (a.part->body->IsDynamic() || b.part->body->IsDynamic());
}

/// What it takes to change the speed of two bodies towards each other. A mass of zero cannot be moved.
template <class Number>
constexpr Number MassTogether(Number a, Number b) noexcept {
    return a > 0 && b > 0 ? a * (b / (a + b)) : a + b;
}

/// What a step has made of a body.
struct Moved {
    Body* body;
    PhysicsPose pose;
    PhysicsVector velocity;
    float angularVelocity;
    bool awake;
};

/// What a joint bore in the last step.
struct Load {
    float force = 0;
    float torque = 0;
};

} // namespace troupe::box2d_detail
