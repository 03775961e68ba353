#pragma once

#include "../joints.hpp"
#include "faults.hpp"

#include <cfloat>
#include <optional>
#include <string_view>

namespace troupe::box2d_detail {

inline constexpr float Strongest = 1e9F;

template <class T>
concept AnyJoint =
    OneOf<T, DistanceJoint, RevoluteJoint, PrismaticJoint, WeldJoint, WheelJoint, MotorJoint, MouseJoint>;

/// Keeps the first rule that does not hold. A field that is empty breaks none.
struct JointCheck {
    constexpr void Require(bool holds, std::string_view cause) noexcept {
        fault = holds || !fault.empty() ? fault : cause;
    }

    constexpr void Point(std::optional<PhysicsVector> point) noexcept {
        Require(!point || IsWithin(*point, WorldReach),
                "each anchor, offset and target must be numbers within 1,000,000 metres of zero.");
    }

    constexpr void Angle(std::optional<float> angle) noexcept {
        Require(!angle || IsWithin(*angle, 2e9F), "angle must be a number within 2,000,000,000 radians of zero.");
    }

    constexpr void Limits(std::optional<JointLimits> limits, float least, float most, std::string_view cause) noexcept {
        Require(!limits || (IsWithin(limits->lower, least, most) && IsWithin(limits->upper, limits->lower, most)),
                cause);
    }

    constexpr void Strength(float strength) noexcept {
        Require(IsWithin(strength, 0, Strongest),
                "each strength, maxForce and maxTorque must be from 0 to 1,000,000,000.");
    }

    constexpr void Motor(std::optional<JointMotor> motor) noexcept {
        Require(!motor || IsWithin(motor->speed, 1000), "the motor's speed must be from -1,000 to 1,000.");
        Strength(motor ? motor->strength : 0);
    }

    constexpr void Spring(JointSpring spring) noexcept {
        Require(IsWithin(spring.frequency, 0, 1000) && IsWithin(spring.dampingRatio, 0, 1000),
                "the spring's frequency and dampingRatio must be from 0 to 1,000.");
    }

    constexpr void Breaking(float limit) noexcept {
        Require(IsWithin(limit, 0, FLT_MAX), "breakForce and breakTorque must be finite, and must not be negative.");
    }

    std::string_view fault;
};

template <AnyJoint Joint>
constexpr std::string_view FaultOf(const Joint& joint) noexcept {
    JointCheck rules;
    if constexpr (OneOf<Joint, MouseJoint>) {
        rules.Point(joint.target);
        rules.Point(joint.anchor);
        rules.Strength(joint.maxForce);
        rules.Require(IsWithin(joint.spring.frequency, 0.01F, 1000),
                      "the spring's frequency must be from 0.01 to 1,000.");
    } else if constexpr (OneOf<Joint, MotorJoint>) {
        rules.Point(joint.offset);
        rules.Strength(joint.maxForce);
        rules.Strength(joint.maxTorque);
        rules.Require(IsWithin(joint.correction, 0, 1), "correction must be from 0 to 1.");
    } else {
        rules.Point(joint.anchor);
        rules.Point(joint.otherAnchor);
    }
    if constexpr (OneOf<Joint, DistanceJoint>) {
        rules.Require(!joint.length || IsWithin(*joint.length, 0.01F, LargestSize),
                      "length must be from 0.01 to 10,000 metres.");
        rules.Limits(joint.limits, 0, LargestSize,
                     "limits must be from 0 to 10,000 metres, with lower not above upper.");
    } else if constexpr (OneOf<Joint, RevoluteJoint>) {
        rules.Limits(joint.limits, -2.98F, 2.98F,
                     "limits must be from -2.98 to 2.98 radians, with lower not above upper.");
    } else if constexpr (OneOf<Joint, PrismaticJoint, WheelJoint>) {
        rules.Require(IsDirection(joint.axis), "axis must be finite, and must not be zero.");
        rules.Limits(joint.limits, -LargestSize, LargestSize,
                     "limits must be within 10,000 metres of zero, with lower not above upper.");
    }
    if constexpr (requires { joint.angle; }) {
        rules.Angle(joint.angle);
    }
    if constexpr (requires { joint.motor; }) {
        rules.Motor(joint.motor);
    }
    if constexpr (requires { joint.spring; }) {
        rules.Spring(joint.spring);
    }
    if constexpr (requires { joint.breakTorque; }) {
        rules.Breaking(joint.breakTorque);
    }
    rules.Breaking(joint.breakForce);
    return rules.fault;
}

} // namespace troupe::box2d_detail
