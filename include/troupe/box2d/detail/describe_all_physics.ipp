#pragma once

#include "../describe_all_physics.hpp"

#include "../../reflect.hpp"
#include "../joints.hpp"
#include "../physics.hpp"
#include "../probe.hpp"
#include "../shapes.hpp"
#include "describe_collider.hpp"
#include "joint_faults.hpp"

namespace troupe {

namespace box2d_detail {

struct PhysicsMethods {
    static void Describe(TypeCatalog& catalog) {
        catalog.AddType<PhysicsPose>("PhysicsPose")
            .Field("x", &PhysicsPose::x)
            .Field("y", &PhysicsPose::y)
            .Field("angle", &PhysicsPose::angle)
            .InRadians();
        catalog.AddType<Probe>("Probe")
            .Field("width", &Probe::width)
            .Field("height", &Probe::height)
            .Field("radius", &Probe::radius)
            .Check([](const Probe& probe) { return FaultOf(probe); });
        catalog.AddType<RayFilter>("RayFilter")
            .Field("mask", &RayFilter::mask)
            .Field("sensors", &RayFilter::sensors)
            .Field("ignore", &RayFilter::ignore);
        catalog.AddResource<Physics>("Physics")
            .Method<&Physics::CallRayCast>("RayCast")
            .Method<&Physics::CallRayCastAll>("RayCastAll")
            .Method<&Physics::CallShapeCast>("ShapeCast")
            .Method<&Physics::CallOverlap>("Overlap")
            .Method<&Physics::GetPose>("GetPose")
            .Method<&Physics::GetInterpolatedPose>("GetInterpolatedPose")
            .Method<&Physics::GetGravity>("GetGravity")
            .Method<&Physics::SetGravity>("SetGravity")
            .Method<&Physics::Sync>("Sync");
    }
};

template <class Joint>
void DescribeCommonJointFields(TypeBuilder<Joint> type) {
    if constexpr (requires { &Joint::collide; }) {
        type.Field("collide", &Joint::collide);
    }
    type.Field("breakForce", &Joint::breakForce);
    if constexpr (requires { &Joint::breakTorque; }) {
        type.Field("breakTorque", &Joint::breakTorque);
    }
    type.Check([](const Joint& joint) { return FaultOf(joint); });
}

inline void DescribeJoints(TypeCatalog& catalog) {
    catalog.AddType<JointLimits>("JointLimits").Field("lower", &JointLimits::lower).Field("upper", &JointLimits::upper);
    catalog.AddType<JointMotor>("JointMotor")
        .Field("speed", &JointMotor::speed)
        .Field("strength", &JointMotor::strength);
    catalog.AddType<JointSpring>("JointSpring")
        .Field("frequency", &JointSpring::frequency)
        .Field("dampingRatio", &JointSpring::dampingRatio);
    DescribeCommonJointFields(catalog.AddComponent<DistanceJoint>("DistanceJoint")
                                  .Field("other", &DistanceJoint::other)
                                  .Field("toWorld", &DistanceJoint::toWorld)
                                  .Field("anchor", &DistanceJoint::anchor)
                                  .Field("otherAnchor", &DistanceJoint::otherAnchor)
                                  .Field("length", &DistanceJoint::length)
                                  .Field("spring", &DistanceJoint::spring)
                                  .Field("limits", &DistanceJoint::limits));
    DescribeCommonJointFields(catalog.AddComponent<RevoluteJoint>("RevoluteJoint")
                                  .Field("other", &RevoluteJoint::other)
                                  .Field("toWorld", &RevoluteJoint::toWorld)
                                  .Field("anchor", &RevoluteJoint::anchor)
                                  .Field("otherAnchor", &RevoluteJoint::otherAnchor)
                                  .Field("angle", &RevoluteJoint::angle)
                                  .InRadians()
                                  .Field("limits", &RevoluteJoint::limits)
                                  .InRadians()
                                  .Field("motor", &RevoluteJoint::motor));
    DescribeCommonJointFields(catalog.AddComponent<PrismaticJoint>("PrismaticJoint")
                                  .Field("other", &PrismaticJoint::other)
                                  .Field("toWorld", &PrismaticJoint::toWorld)
                                  .Field("anchor", &PrismaticJoint::anchor)
                                  .Field("otherAnchor", &PrismaticJoint::otherAnchor)
                                  .Field("angle", &PrismaticJoint::angle)
                                  .InRadians()
                                  .Field("axis", &PrismaticJoint::axis)
                                  .Field("limits", &PrismaticJoint::limits)
                                  .Field("motor", &PrismaticJoint::motor));
    DescribeCommonJointFields(catalog.AddComponent<WeldJoint>("WeldJoint")
                                  .Field("other", &WeldJoint::other)
                                  .Field("toWorld", &WeldJoint::toWorld)
                                  .Field("anchor", &WeldJoint::anchor)
                                  .Field("otherAnchor", &WeldJoint::otherAnchor)
                                  .Field("angle", &WeldJoint::angle)
                                  .InRadians()
                                  .Field("spring", &WeldJoint::spring));
    DescribeCommonJointFields(catalog.AddComponent<WheelJoint>("WheelJoint")
                                  .Field("other", &WheelJoint::other)
                                  .Field("toWorld", &WheelJoint::toWorld)
                                  .Field("anchor", &WheelJoint::anchor)
                                  .Field("otherAnchor", &WheelJoint::otherAnchor)
                                  .Field("axis", &WheelJoint::axis)
                                  .Field("spring", &WheelJoint::spring)
                                  .Field("limits", &WheelJoint::limits)
                                  .Field("motor", &WheelJoint::motor));
    DescribeCommonJointFields(catalog.AddComponent<MotorJoint>("MotorJoint")
                                  .Field("other", &MotorJoint::other)
                                  .Field("toWorld", &MotorJoint::toWorld)
                                  .Field("offset", &MotorJoint::offset)
                                  .Field("angle", &MotorJoint::angle)
                                  .InRadians()
                                  .Field("maxForce", &MotorJoint::maxForce)
                                  .Field("maxTorque", &MotorJoint::maxTorque)
                                  .Field("correction", &MotorJoint::correction));
    DescribeCommonJointFields(catalog.AddComponent<MouseJoint>("MouseJoint")
                                  .Field("target", &MouseJoint::target)
                                  .Field("anchor", &MouseJoint::anchor)
                                  .Field("spring", &MouseJoint::spring)
                                  .Field("maxForce", &MouseJoint::maxForce));
    catalog.AddType<JointKind>("JointKind")
        .Value("Distance", JointKind::Distance)
        .Value("Revolute", JointKind::Revolute)
        .Value("Prismatic", JointKind::Prismatic)
        .Value("Weld", JointKind::Weld)
        .Value("Wheel", JointKind::Wheel)
        .Value("Motor", JointKind::Motor)
        .Value("Mouse", JointKind::Mouse);
    catalog.AddEvent<JointBreak>("JointBreak")
        .Field("kind", &JointBreak::kind)
        .Field("other", &JointBreak::other)
        .Field("force", &JointBreak::force)
        .Field("torque", &JointBreak::torque);
}

inline void DescribeShapes(TypeCatalog& catalog) {
    DescribeCommonFields(catalog.AddComponent<CapsuleCollider>("CapsuleCollider")
                             .Field("width", &CapsuleCollider::width)
                             .Field("height", &CapsuleCollider::height));
    DescribeCommonFields(
        catalog.AddComponent<PolygonCollider>("PolygonCollider").Field("points", &PolygonCollider::points));
    DescribeCommonFields(catalog.AddComponent<ChainCollider>("ChainCollider")
                             .Field("points", &ChainCollider::points)
                             .Field("loop", &ChainCollider::loop));
    catalog.AddComponent<OneWayPlatform>("OneWayPlatform")
        .Field("direction", &OneWayPlatform::direction)
        .Check([](const OneWayPlatform& platform) { return FaultOf(platform); });
}

} // namespace box2d_detail

TROUPE_DETAIL_ONCE void DescribeAllPhysics(TypeCatalog& catalog) {
    DescribePhysics(catalog);
    box2d_detail::DescribeShapes(catalog);
    box2d_detail::DescribeJoints(catalog);
    box2d_detail::PhysicsMethods::Describe(catalog);
}

} // namespace troupe
