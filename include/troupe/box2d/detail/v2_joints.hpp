#pragma once

#include "version.hpp"

#if TROUPE_BOX2D_MAJOR == 2

#include "body.hpp"
#include "geometry.hpp"
#include "joint_definition.hpp"
#include "joint_plan.hpp"

namespace troupe::box2d_detail {

/// Box2D 2.4 counts whole turns, and would unwind those that the bodies have made.
inline float AngleToKeep(float angle, b2Body* a, b2Body* b) noexcept {
    return Narrow(NearestTurn(Wide(angle), Wide(b->GetAngle()) - Wide(a->GetAngle())));
}

template <class Definition>
b2Joint* MakeJointFrom(Definition definition, const JointPlan& plan, b2Body* a, b2Body* b) {
    definition.bodyA = a;
    definition.bodyB = b;
    SetSite(definition, plan.site);
    if constexpr (requires { definition.referenceAngle; }) {
        definition.referenceAngle = AngleToKeep(plan.site.angle, a, b);
    }
    if constexpr (requires { definition.enableLimit; }) {
        definition.enableLimit = plan.site.limited;
    }
    if constexpr (requires { definition.target; }) {
        definition.target = b->GetWorldPoint(ToBox2d(plan.site.anchorB));
    }
    return a->GetWorld()->CreateJoint(&definition);
}

/// Makes a joint of the plan's kind and site. `TuneJoint` gives it the rest.
inline b2Joint* MakeJoint(const JointPlan& plan, b2Body* a, b2Body* b) {
    switch (plan.kind) {
    case JointKind::Distance: return MakeJointFrom(b2DistanceJointDef(), plan, a, b);
    case JointKind::Revolute: return MakeJointFrom(b2RevoluteJointDef(), plan, a, b);
    case JointKind::Prismatic: return MakeJointFrom(b2PrismaticJointDef(), plan, a, b);
    case JointKind::Weld: return MakeJointFrom(b2WeldJointDef(), plan, a, b);
    case JointKind::Wheel: return MakeJointFrom(b2WheelJointDef(), plan, a, b);
    case JointKind::Motor: return MakeJointFrom(b2MotorJointDef(), plan, a, b);
    case JointKind::Mouse: break;
    }
    return MakeJointFrom(b2MouseJointDef(), plan, a, b);
}

template <class Joint>
void TuneJointAs(b2Joint* any, const JointPlan& plan) {
    auto& joint = *static_cast<Joint*>(any);
    if constexpr (requires { joint.SetStiffness(0); }) {
        float stiffness = 0;
        float damping = 0;
        const auto convert = OneOf<Joint, b2WeldJoint> ? &b2AngularStiffness : &b2LinearStiffness;
        convert(stiffness, damping, plan.spring.frequency, plan.spring.dampingRatio, joint.GetBodyA(),
                joint.GetBodyB());
        joint.SetStiffness(stiffness);
        joint.SetDamping(damping);
    }
    if constexpr (requires { joint.EnableMotor(true); }) {
        const JointMotor motor = plan.motor.value_or(JointMotor());
        joint.SetLimits(plan.limits.lower, plan.limits.upper);
        joint.EnableMotor(plan.motor.has_value());
        joint.SetMotorSpeed(motor.speed);
        if constexpr (OneOf<Joint, b2PrismaticJoint>) {
            joint.SetMaxMotorForce(motor.strength);
        } else {
            joint.SetMaxMotorTorque(motor.strength);
        }
    } else if constexpr (OneOf<Joint, b2DistanceJoint>) {
        joint.SetLength(plan.length);
        joint.SetMinLength(0); // each limit is clamped by the other
        joint.SetMaxLength(plan.limits.upper);
        joint.SetMinLength(plan.limits.lower);
    } else if constexpr (OneOf<Joint, b2MotorJoint>) {
        joint.SetLinearOffset(ToBox2d(PlaceOf(plan.goal)));
        joint.SetAngularOffset(AngleToKeep(plan.goal.angle, joint.GetBodyA(), joint.GetBodyB()));
        joint.SetMaxForce(plan.maxForce);
        joint.SetMaxTorque(plan.maxTorque);
        joint.SetCorrectionFactor(plan.correction);
    } else if constexpr (OneOf<Joint, b2MouseJoint>) {
        joint.SetTarget(ToBox2d(PlaceOf(plan.goal)));
        joint.SetMaxForce(plan.maxForce);
    }
}

inline void TuneJoint(b2Joint* joint, const JointPlan& plan) {
    switch (plan.kind) {
    case JointKind::Distance: TuneJointAs<b2DistanceJoint>(joint, plan); break;
    case JointKind::Revolute: TuneJointAs<b2RevoluteJoint>(joint, plan); break;
    case JointKind::Prismatic: TuneJointAs<b2PrismaticJoint>(joint, plan); break;
    case JointKind::Weld: TuneJointAs<b2WeldJoint>(joint, plan); break;
    case JointKind::Wheel: TuneJointAs<b2WheelJoint>(joint, plan); break;
    case JointKind::Motor: TuneJointAs<b2MotorJoint>(joint, plan); break;
    case JointKind::Mouse: TuneJointAs<b2MouseJoint>(joint, plan); break;
    }
}

} // namespace troupe::box2d_detail

#endif
