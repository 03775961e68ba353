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

/// Marks a member that version 1 of the format did not have. It is left out of a file while it has its default.
struct Added {};

void Fields(OneOf<PhysicsVector> auto& vector, auto& field) {
    field("x", vector.x);
    field("y", vector.y);
}

void Fields(OneOf<PhysicsPose> auto& pose, auto& field) {
    field("x", pose.x);
    field("y", pose.y);
    field("angle", pose.angle);
}

template <class T>
concept AnyCollider = OneOf<T, BoxCollider, CircleCollider, CapsuleCollider, PolygonCollider, ChainCollider>;

void Fields(OneOf<OneWayPlatform> auto& platform, auto& field) {
    field("direction", platform.direction);
}

template <AnyCollider Collider>
void Fields(Collider& collider, auto& field) {
    if constexpr (OneOf<Collider, BoxCollider, CapsuleCollider>) {
        field("width", collider.width);
        field("height", collider.height);
    } else if constexpr (OneOf<Collider, CircleCollider>) {
        field("radius", collider.radius);
    } else {
        field("points", collider.points);
    }
    if constexpr (OneOf<Collider, ChainCollider>) {
        field("loop", collider.loop);
    } else {
        field("density", collider.density);
        field("sensor", collider.sensor);
    }
    field("offset", collider.offset);
    field("friction", collider.friction);
    field("restitution", collider.restitution);
    field("category", collider.category);
    field("mask", collider.mask);
}

void Fields(OneOf<SimulatedState> auto& body, auto& field) {
    field("owner", body.owner, Added());
    field("type", body.type);
    field("fixedRotation", body.fixedRotation);
    auto& [box, circle, capsule, polygon, chain] = body.colliders.shapes;
    field("box", box);
    field("circle", circle);
    field("capsule", capsule, Added());
    field("polygon", polygon, Added());
    field("chain", chain, Added());
    field("oneWay", body.colliders.oneWay, Added());
    field("pose", body.pose);
    field("previous", body.previous, Added());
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
    field("impulse", touch.impulse, Added());
    field("interrupted", touch.interrupted, Added());
}

void Fields(OneOf<ImpulseState> auto& impulse, auto& field) {
    field("first", impulse.ids[0]);
    field("second", impulse.ids[1]);
    field("circles", impulse.circles);
    field("firstShape", impulse.shapes[0], Added());
    field("secondShape", impulse.shapes[1], Added());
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

template <class T>
    requires AnyCollider<T> || OneOf<T, OneWayPlatform>
std::string_view FaultInFile(const T& component) {
    return FaultOf(component);
}

/// A step may carry a body out of reach, and it leaves only as the next one begins. `seen` is only ever compared.
inline std::string_view FaultInFile(const SimulatedState& body) noexcept {
    for (const PhysicsPose& pose : {body.pose, body.previous.value_or(body.pose)}) {
        if (!IsWithin(PlaceOf(pose), body.owner ? LargestSize : 4 * WorldReach) || !IsWithin(pose.angle, 2e9F)) {
            return "pose must be numbers within the world's reach, and so must previous.";
        }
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
    return IsWithin(touch.normal, FLT_MAX) && IsWithin(touch.point, FLT_MAX) && IsWithin(touch.impulse, FLT_MAX)
               ? ""
               : "normal, point and impulse must be finite.";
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
    const auto lacksOwner = [&world](const BodyState& part) {
        const EntityId id = part.simulated ? part.simulated->owner.value_or(EntityId()) : EntityId();
        const auto owner = std::lower_bound(world.bodies.begin(), world.bodies.end(), id,
                                            [](const BodyState& body, EntityId wanted) { return body.id < wanted; });
        return id && (owner == world.bodies.end() || owner->id != id || !owner->simulated || owner->simulated->owner);
    };
    if (std::any_of(world.bodies.begin(), world.bodies.end(), lacksOwner)) {
        return "each owner must be one of the bodies that are simulated, and must have no owner itself.";
    }
    return std::is_sorted(world.impulses.begin(), world.impulses.end(), ComesBefore)
               ? ""
               : "impulses must be in the order of first, second, circles, shapes and feature.";
}

} // namespace troupe::box2d_detail
