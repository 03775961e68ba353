#pragma once

#include "version.hpp"

#if TROUPE_BOX2D_MAJOR == 3

#include "body.hpp"
#include "geometry.hpp"
#include "joint_definition.hpp"
#include "joint_plan.hpp"

namespace troupe::box2d_detail {

template <class Definition>
Definition JointDefinition(Definition definition, const JointPlan& plan, b2BodyId a, b2BodyId b) {
    definition.bodyIdA = a;
    definition.bodyIdB = b;
    SetSite(definition, plan.site);
    if constexpr (requires { definition.referenceAngle; }) {
        definition.referenceAngle = Narrow(NearestTurn(Wide(plan.site.angle), 0));
    }
    if constexpr (requires { definition.enableLimit; }) {
        definition.enableLimit = plan.site.limited || plan.kind == JointKind::Distance;
    }
    if constexpr (requires { definition.target; }) {
        definition.target = b2Body_GetWorldPoint(b, ToBox2d(plan.site.anchorB));
    }
    return definition;
}

/// Makes a joint of the plan's kind and site. `TuneJoint` gives it the rest.
inline b2JointId MakeJoint(b2WorldId world, const JointPlan& plan, b2BodyId a, b2BodyId b) {
    const auto make = [&](auto* create, auto defaults) {
        const auto definition = JointDefinition(defaults, plan, a, b);
        return create(world, &definition);
    };
    switch (plan.kind) {
    case JointKind::Distance: return make(&b2CreateDistanceJoint, b2DefaultDistanceJointDef());
    case JointKind::Revolute: return make(&b2CreateRevoluteJoint, b2DefaultRevoluteJointDef());
    case JointKind::Prismatic: return make(&b2CreatePrismaticJoint, b2DefaultPrismaticJointDef());
    case JointKind::Weld: return make(&b2CreateWeldJoint, b2DefaultWeldJointDef());
    case JointKind::Wheel: return make(&b2CreateWheelJoint, b2DefaultWheelJointDef());
    case JointKind::Motor: return make(&b2CreateMotorJoint, b2DefaultMotorJointDef());
    case JointKind::Mouse: break;
    }
    return make(&b2CreateMouseJoint, b2DefaultMouseJointDef());
}

/// It leaves out a motor joint's offset, which `JointKeeper` sets before each step.
inline void TuneJoint(b2JointId joint, const JointPlan& plan) {
    const auto [lower, upper] = plan.limits;
    const auto [frequency, dampingRatio] = plan.spring;
    const auto [speed, strength] = plan.motor.value_or(JointMotor());
    switch (plan.kind) {
    case JointKind::Distance:
        b2DistanceJoint_SetLength(joint, plan.length);
        b2DistanceJoint_SetLengthRange(joint, lower, upper);
        b2DistanceJoint_EnableSpring(joint, true);
        b2DistanceJoint_SetSpringHertz(joint, frequency);
        b2DistanceJoint_SetSpringDampingRatio(joint, dampingRatio);
        break;
    case JointKind::Revolute:
        b2RevoluteJoint_SetLimits(joint, lower, upper);
        b2RevoluteJoint_EnableMotor(joint, plan.motor.has_value());
        b2RevoluteJoint_SetMotorSpeed(joint, speed);
        b2RevoluteJoint_SetMaxMotorTorque(joint, strength);
        break;
    case JointKind::Prismatic:
        b2PrismaticJoint_SetLimits(joint, lower, upper);
        b2PrismaticJoint_EnableMotor(joint, plan.motor.has_value());
        b2PrismaticJoint_SetMotorSpeed(joint, speed);
        b2PrismaticJoint_SetMaxMotorForce(joint, strength);
        break;
    case JointKind::Weld:
        b2WeldJoint_SetAngularHertz(joint, frequency);
        b2WeldJoint_SetAngularDampingRatio(joint, dampingRatio);
        break;
    case JointKind::Wheel:
        b2WheelJoint_EnableSpring(joint, frequency > 0);
        b2WheelJoint_SetSpringHertz(joint, frequency);
        b2WheelJoint_SetSpringDampingRatio(joint, dampingRatio);
        b2WheelJoint_SetLimits(joint, lower, upper);
        b2WheelJoint_EnableMotor(joint, plan.motor.has_value());
        b2WheelJoint_SetMotorSpeed(joint, speed);
        b2WheelJoint_SetMaxMotorTorque(joint, strength);
        break;
    case JointKind::Motor:
        b2MotorJoint_SetAngularOffset(joint, Narrow(NearestTurn(Wide(plan.goal.angle), 0)));
        b2MotorJoint_SetMaxForce(joint, plan.maxForce);
        b2MotorJoint_SetMaxTorque(joint, plan.maxTorque);
        b2MotorJoint_SetCorrectionFactor(joint, plan.correction);
        break;
    case JointKind::Mouse:
        b2MouseJoint_SetTarget(joint, ToBox2d(PlaceOf(plan.goal)));
        b2MouseJoint_SetSpringHertz(joint, frequency);
        b2MouseJoint_SetSpringDampingRatio(joint, dampingRatio);
        b2MouseJoint_SetMaxForce(joint, plan.maxForce);
        break;
    }
}

} // namespace troupe::box2d_detail

#endif
