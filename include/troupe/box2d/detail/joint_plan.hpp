#pragma once

#include "../../scene.hpp"
#include "../joints.hpp"
#include "geometry.hpp"
#include "joint_faults.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <type_traits>

namespace troupe::box2d_detail {

/// Where a joint is on its two bodies. A is the other entity's, or the world, and B is its own.
struct JointSite {
    PhysicsVector anchorA;
    PhysicsVector anchorB;
    PhysicsVector axis{1, 0}; ///< On A, and of unit length.
    float angle = 0;          ///< B's less A's.
    bool collide = false;
    std::array<double, 4> weights{}; ///< The bodies' masses and inertias, without which its last impulses mean nothing.
    bool limited = false;            ///< Limits count from the turn that is nearest as they begin.

    friend bool operator==(const JointSite&, const JointSite&) = default;
};

/// Any kind of joint, in its bodies' coordinates. All but `site` can be changed in a joint that exists.
struct JointPlan {
    JointKind kind = JointKind::Distance;
    JointSite site;
    PhysicsPose goal; ///< A mouse joint's target, or where a motor joint wants B on A.
    float length = 0;
    JointLimits limits;
    std::optional<JointMotor> motor;
    JointSpring spring;
    float maxForce = 0;
    float maxTorque = 0;
    float correction = 0;
    float breakForce = 0;
    float breakTorque = 0;

    friend bool operator==(const JointPlan&, const JointPlan&) = default;
};

template <AnyJoint Joint>
Entity OtherOf(const Joint& joint) noexcept {
    if constexpr (requires { joint.other; }) {
        return joint.other;
    } else {
        return {};
    }
}

template <AnyJoint Joint>
bool IsToWorld(const Joint& joint) noexcept {
    if constexpr (requires { joint.toWorld; }) {
        return joint.toWorld;
    } else {
        return true;
    }
}

/// Gives a joint's empty fields the values that hold its entities as they are. Returns whether there were any.
template <AnyJoint Joint>
bool FillIn(Joint& joint, const PhysicsPose& own, const PhysicsPose& other) noexcept {
    bool filled = false;
    const auto fill = [&filled](auto& field, auto value) {
        filled = filled || !field;
        field = field.value_or(value);
    };
    const auto onOther = [&](Vec point) { return Frame(other).Undo(Frame(own).Apply(point)); };
    if constexpr (OneOf<Joint, MouseJoint>) {
        fill(joint.anchor, Narrow(Frame(own).Undo(joint.target)));
    } else if constexpr (OneOf<Joint, MotorJoint>) {
        fill(joint.offset, Narrow(onOther({})));
    } else if constexpr (OneOf<Joint, DistanceJoint>) {
        fill(joint.length, (std::max)(0.01F, Narrow(Length(onOther(joint.anchor) - joint.otherAnchor))));
    } else {
        fill(joint.otherAnchor, Narrow(onOther(joint.anchor)));
    }
    if constexpr (requires { joint.angle; }) {
        fill(joint.angle, own.angle - other.angle);
    }
    return filled;
}

/// For a joint that has been filled in. `own` and `other` are where its entities are on their bodies.
template <AnyJoint Joint>
JointPlan PlanOf(const Joint& joint, JointKind kind, const PhysicsPose& own, const PhysicsPose& other) noexcept {
    const auto pointOn = [](const PhysicsPose& pose, std::optional<PhysicsVector> point) {
        return Narrow(Frame(pose).Apply(point.value_or(PhysicsVector())));
    };
    JointPlan plan;
    plan.kind = kind;
    plan.breakForce = joint.breakForce;
    if constexpr (OneOf<Joint, MouseJoint>) {
        plan.site.anchorB = pointOn(own, joint.anchor);
        plan.goal = {joint.target.x, joint.target.y};
        plan.maxForce = joint.maxForce;
    } else if constexpr (OneOf<Joint, MotorJoint>) {
        const PhysicsVector offset = joint.offset.value_or(PhysicsVector());
        plan.goal = Combine(Combine(other, {offset.x, offset.y, joint.angle.value_or(0)}), RelativeTo(own, {}));
        plan.maxForce = joint.maxForce;
        plan.maxTorque = joint.maxTorque;
        plan.correction = joint.correction;
    } else {
        plan.site.anchorA = pointOn(other, joint.otherAnchor);
        plan.site.anchorB = pointOn(own, joint.anchor);
    }
    if constexpr (OneOf<Joint, RevoluteJoint, PrismaticJoint, WeldJoint>) {
        plan.site.angle = joint.angle.value_or(0) + other.angle - own.angle;
    }
    if constexpr (requires { joint.axis; }) {
        plan.site.axis = Narrow(Frame(other).Turn(Unit(joint.axis)));
    }
    if constexpr (requires { joint.limits; }) {
        plan.site.limited = joint.limits.has_value();
        plan.limits = joint.limits.value_or(JointLimits());
    }
    if constexpr (requires { joint.motor; }) {
        plan.motor = joint.motor;
    }
    if constexpr (requires { joint.spring; }) {
        plan.spring = joint.spring;
    }
    if constexpr (requires { joint.collide; }) {
        plan.site.collide = joint.collide;
    }
    if constexpr (requires { joint.breakTorque; }) {
        plan.breakTorque = joint.breakTorque;
    }
    if constexpr (OneOf<Joint, DistanceJoint>) { // both versions of Box2D take equal limits to mean a rod
        const float length = joint.length.value_or(1);
        const JointLimits unset = joint.spring.frequency > 0 ? JointLimits{0, 1e5F} : JointLimits{length, length};
        const JointLimits limits = joint.limits.value_or(unset);
        plan.limits = {(std::max)(limits.lower, 0.01F), (std::max)(limits.upper, 0.01F)};
        plan.length = plan.limits.lower == plan.limits.upper ? plan.limits.lower : length;
    }
    return plan;
}

} // namespace troupe::box2d_detail
