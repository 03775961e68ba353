#pragma once

#include "../components.hpp"
#include "faults.hpp"
#include "physics_state.hpp"

#include <algorithm>
#include <cfloat>
#include <string_view>
#include <type_traits>

// The form of the state in a saved game. Each `Fields` calls `field(key, member)` for the members of one object, and
// each `FaultInFile` says what a file may not hold there.
namespace troupe::box2d_detail {

template <class T, class... Wanted>
concept OneOf = (std::is_same_v<std::remove_const_t<T>, Wanted> || ...);

void Fields(OneOf<PhysicsVector> auto& vector, auto& field) {
    field("x", vector.x);
    field("y", vector.y);
}

void Fields(OneOf<PhysicsPose> auto& pose, auto& field) {
    field("x", pose.x);
    field("y", pose.y);
    field("angle", pose.angle);
}

template <OneOf<BoxCollider, CircleCollider> Collider>
void Fields(Collider& collider, auto& field) {
    if constexpr (OneOf<Collider, BoxCollider>) {
        field("width", collider.width);
        field("height", collider.height);
    } else {
        field("radius", collider.radius);
    }
    field("offset", collider.offset);
    field("density", collider.density);
    field("friction", collider.friction);
    field("restitution", collider.restitution);
    field("sensor", collider.sensor);
    field("category", collider.category);
    field("mask", collider.mask);
}

void Fields(OneOf<SimulatedState> auto& body, auto& field) {
    field("type", body.build.type);
    field("fixedRotation", body.build.fixedRotation);
    field("box", body.build.box);
    field("circle", body.build.circle);
    field("pose", body.pose);
    field("seen", body.seen);
    field("velocity", body.velocity);
    field("angularVelocity", body.angularVelocity);
    field("gravityScale", body.gravityScale);
    field("asleep", body.asleep);
}

void Fields(OneOf<BodyState> auto& body, auto& field) {
    field("entity", body.id);
    field("started", body.started);
    field("fault", body.fault);
    field("simulated", body.simulated);
}

void Fields(OneOf<TouchState> auto& touch, auto& field) {
    field("first", touch.ids[0]);
    field("second", touch.ids[1]);
    field("sensor", touch.sensor);
    field("normal", touch.normal);
    field("point", touch.point);
    field("firstTold", touch.sides[0]);
    field("secondTold", touch.sides[1]);
}

void Fields(OneOf<ImpulseState> auto& impulse, auto& field) {
    field("first", impulse.ids[0]);
    field("second", impulse.ids[1]);
    field("circles", impulse.circles);
    field("feature", impulse.feature);
    field("normal", impulse.normal);
    field("tangent", impulse.tangent);
}

void Fields(OneOf<PhysicsState> auto& state, auto& field) {
    field("gravity", state.world.gravity);
    field("lastStep", state.world.lastStep);
    field("bodies", state.world.bodies);
    field("contacts", state.touches);
    field("impulses", state.world.impulses);
}

/// An enum's names, by its values.
template <class Enum>
inline constexpr std::string_view EnumNames[3] = {};
template <>
inline constexpr std::string_view EnumNames<BodyType>[3] = {"Static", "Kinematic", "Dynamic"};
template <>
inline constexpr std::string_view EnumNames<Side>[3] = {"Nothing", "Enter", "All"};

/// These are judged by what holds them, if at all.
constexpr std::string_view FaultInFile(const OneOf<PhysicsVector, PhysicsPose, BodyState> auto& /*part*/) noexcept {
    return "";
}

constexpr std::string_view FaultInFile(const OneOf<BoxCollider, CircleCollider> auto& collider) noexcept {
    return FaultOf(collider);
}

/// A step may carry a body out of reach, and it leaves only as the next one begins. `seen` is only ever compared.
inline std::string_view FaultInFile(const SimulatedState& body) noexcept {
    if (!IsWithin(PhysicsVector{body.pose.x, body.pose.y}, 4 * WorldReach) || !IsWithin(body.pose.angle, 2e9F)) {
        return "pose must be numbers within the world's reach.";
    }
    RigidBody rigid;
    rigid.velocity = body.velocity;
    rigid.angularVelocity = body.angularVelocity;
    rigid.gravityScale = body.gravityScale;
    return FaultOf(rigid);
}

inline std::string_view FaultInFile(const TouchState& touch) noexcept {
    if (touch.ids[0] >= touch.ids[1]) {
        return "first must have a lesser id than second.";
    }
    return IsWithin(touch.normal, FLT_MAX) && IsWithin(touch.point, FLT_MAX) ? "" : "normal and point must be finite.";
}

inline std::string_view FaultInFile(const ImpulseState& impulse) noexcept {
    return IsWithin(impulse.normal, 0, FLT_MAX) && IsWithin(impulse.tangent, FLT_MAX)
               ? ""
               : "normal and tangent must be finite, and normal must not be negative.";
}

inline std::string_view FaultInFile(const PhysicsState& state) noexcept {
    const WorldState& world = state.world;
    if (!IsWithin(world.gravity, GravityReach)) {
        return "gravity must be from -10,000 to 10,000 on each axis.";
    }
    if (!IsWithin(world.lastStep, 0, 0) && !IsWithin(world.lastStep, ShortestStep, LongestStep)) {
        return "lastStep must be zero, or from 0.000001 to 1.";
    }
    const auto misplaced = [](const BodyState& a, const BodyState& b) { return a.id.GetIndex() >= b.id.GetIndex(); };
    if (std::adjacent_find(world.bodies.begin(), world.bodies.end(), misplaced) != world.bodies.end()) {
        return "bodies must be in the order of their entities' indexes, with none given twice.";
    }
    return std::is_sorted(world.impulses.begin(), world.impulses.end(), ComesBefore)
               ? ""
               : "impulses must be in the order of first, second, circles and feature.";
}

} // namespace troupe::box2d_detail
