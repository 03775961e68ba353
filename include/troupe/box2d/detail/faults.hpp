#pragma once

#include "../components.hpp"
#include "../probe.hpp"
#include "../shapes.hpp"
#include "polygon.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

// What is wrong with a value, or nothing. Inside these ranges Box2D neither asserts nor overflows.
namespace troupe::box2d_detail {

using namespace physics_types;

template <class T, class... Wanted>
concept OneOf = (std::is_same_v<std::remove_const_t<T>, Wanted> || ...);

inline constexpr float WorldReach = 1e6F;
inline constexpr float GravityReach = 1e4F;
inline constexpr float LargestSize = 1e4F;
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
constexpr std::string_view SurfaceFaultOf(const Collider& collider) noexcept {
    if constexpr (requires { collider.density; }) {
        if (!IsWithin(collider.density, 0.001F, 1e6F)) {
            return "density must be from 0.001 to 1,000,000.";
        }
    }
    if (!IsWithin(collider.friction, 0, 1000)) {
        return "friction must be from 0 to 1,000.";
    }
    return IsWithin(collider.restitution, 0, 1) ? "" : "restitution must be from 0 to 1.";
}

template <class Collider>
constexpr std::string_view CommonFaultOf(const Collider& collider, float breadth) noexcept {
    // Further out, rounding swallows the shape's own inertia.
    return IsWithin(collider.offset, 100 * breadth) ? SurfaceFaultOf(collider)
                                                    : "offset must be within 100 times the shape's least breadth.";
}

constexpr std::string_view FaultOf(const OneOf<BoxCollider, CapsuleCollider> auto& box) noexcept {
    if (!IsWithin(box.width, 0.01F, LargestSize) || !IsWithin(box.height, 0.01F, LargestSize)) {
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

inline std::string_view LineFaultOf(const OneOf<PolygonCollider, ChainCollider> auto& line) noexcept {
    const auto isNear = [](PhysicsVector point) { return IsWithin(point, LargestSize / 2); };
    return isNear(line.offset) && std::all_of(line.points.begin(), line.points.end(), isNear)
               ? SurfaceFaultOf(line)
               : "offset and each of the points must be numbers within 5,000 metres of zero.";
}

inline std::string_view FaultOf(const PolygonCollider& polygon) {
    if (polygon.points.size() < 3 || polygon.points.size() > 256) {
        return "there must be from 3 to 256 points. For long ground, use a ChainCollider.";
    }
    if (const std::string_view fault = LineFaultOf(polygon); !fault.empty()) {
        return fault;
    }
    return IsSimple(CornersOf(polygon.points)) ? ""
                                               : "the points must go round an area, with no side that crosses another "
                                                 "or comes within 5 mm of a corner.";
}

inline std::string_view FaultOf(const ChainCollider& chain) {
    if (chain.points.size() > 10'000) {
        return "there may be at most 10,000 points.";
    }
    if (const std::string_view fault = LineFaultOf(chain); !fault.empty()) {
        return fault;
    }
    return DistinctPoints(chain.points, chain.loop).size() >= (chain.loop ? 3U : 2U)
               ? ""
               : "there must be 2 points, or 3 for a loop, that are at least a centimetre apart.";
}

constexpr std::string_view FaultOf(const Probe& probe) noexcept {
    return IsWithin(probe.width, 0, LargestSize) && IsWithin(probe.height, 0, LargestSize) &&
                   IsWithin(probe.radius, 0, LargestSize)
               ? ""
               : "width, height and radius must be from 0 to 10,000 metres.";
}

constexpr bool IsDirection(PhysicsVector direction) noexcept {
    return IsWithin(direction, FLT_MAX) && !IsWithin(direction, 1e-6F);
}

constexpr std::string_view FaultOf(const OneWayPlatform& platform) noexcept {
    return IsDirection(platform.direction) ? "" : "direction must be finite, and must not be zero.";
}

} // namespace troupe::box2d_detail
