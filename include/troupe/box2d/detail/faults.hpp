#pragma once

#include "../components.hpp"

#include <bit>
#include <cfloat>
#include <cstdint>
#include <string_view>

// What is wrong with a value, or nothing. Inside these ranges Box2D neither asserts nor overflows.
namespace troupe::box2d_detail {

inline constexpr float WorldReach = 1e6F;
inline constexpr float GravityReach = 1e4F;
inline constexpr float ShortestStep = 1e-6F; ///< Box2D divides by it.
inline constexpr float LongestStep = 1;

/// NaN is found by its bits, since games are often built with -ffast-math.
constexpr bool IsWithin(float value, float low, float high) noexcept {
    return (std::bit_cast<std::uint32_t>(value) >> 23U & 0xFFU) != 0xFFU && value >= low && value <= high;
}

constexpr bool IsWithin(float value, float reach) noexcept {
    return IsWithin(value, -reach, reach);
}

constexpr bool IsWithin(PhysicsVector value, float reach) noexcept {
    return IsWithin(value.x, reach) && IsWithin(value.y, reach);
}

constexpr std::string_view FaultOf(const PhysicsPose& pose) noexcept {
    if (!IsWithin(PhysicsVector{pose.x, pose.y}, WorldReach)) {
        return "x and y must be numbers within 1,000,000 metres of zero.";
    }
    return IsWithin(pose.angle, 1e9F) ? "" : "the angle must be a number within 1,000,000,000 radians of zero.";
}

constexpr std::string_view FaultOf(const RigidBody& body) noexcept {
    if (body.type != BodyType::Static && body.type != BodyType::Kinematic && body.type != BodyType::Dynamic) {
        return "type must be Static, Kinematic or Dynamic.";
    }
    if (!IsWithin(body.velocity, FLT_MAX) || !IsWithin(body.angularVelocity, FLT_MAX)) {
        return "velocity and angularVelocity must be finite.";
    }
    if (!IsWithin(body.force, FLT_MAX) || !IsWithin(body.impulse, FLT_MAX) || !IsWithin(body.torque, FLT_MAX) ||
        !IsWithin(body.angularImpulse, FLT_MAX)) {
        return "force, impulse, torque and angularImpulse must be finite.";
    }
    if (!IsWithin(body.linearDamping, 0, 1e6F) || !IsWithin(body.angularDamping, 0, 1e6F)) {
        return "linearDamping and angularDamping must be from 0 to 1,000,000.";
    }
    return IsWithin(body.gravityScale, 1000) ? "" : "gravityScale must be from -1,000 to 1,000.";
}

template <class Collider>
constexpr std::string_view CommonFaultOf(const Collider& collider, float breadth) noexcept {
    // Further out, rounding swallows the shape's own inertia, and Box2D asserts that some is left.
    if (!IsWithin(collider.offset, 100 * breadth)) {
        return "offset must be within 100 times the shape's least breadth.";
    }
    if (!IsWithin(collider.density, 0.001F, 1e6F)) {
        return "density must be from 0.001 to 1,000,000.";
    }
    if (!IsWithin(collider.friction, 0, 1000)) {
        return "friction must be from 0 to 1,000.";
    }
    return IsWithin(collider.restitution, 0, 1) ? "" : "restitution must be from 0 to 1.";
}

constexpr std::string_view FaultOf(const BoxCollider& box) noexcept {
    if (!IsWithin(box.width, 0.01F, 1e4F) || !IsWithin(box.height, 0.01F, 1e4F)) {
        return "width and height must be from 0.01 to 10,000 metres.";
    }
    return CommonFaultOf(box, box.width < box.height ? box.width : box.height);
}

constexpr std::string_view FaultOf(const CircleCollider& circle) noexcept {
    if (!IsWithin(circle.radius, 0.005F, 5e3F)) {
        return "radius must be from 0.005 to 5,000 metres.";
    }
    return CommonFaultOf(circle, 2 * circle.radius);
}

} // namespace troupe::box2d_detail
