#pragma once

#include "../describe_physics.hpp"

#include "../../reflect.hpp"
#include "../collision_events.hpp"
#include "../components.hpp"
#include "../ray.hpp"
#include "faults.hpp"

namespace troupe {
namespace box2d_detail {

template <class Collider>
void DescribeCommonFields(TypeBuilder<Collider> type) {
    type.Field("offset", &Collider::offset)
        .Field("density", &Collider::density)
        .Field("friction", &Collider::friction)
        .Field("restitution", &Collider::restitution)
        .Field("sensor", &Collider::sensor)
        .Field("category", &Collider::category)
        .Field("mask", &Collider::mask)
        .Check([](const Collider& collider) { return FaultOf(collider); });
}

} // namespace box2d_detail

TROUPE_DETAIL_ONCE void DescribePhysics(TypeCatalog& catalog) {
    catalog.AddType<PhysicsVector>("PhysicsVector").Field("x", &PhysicsVector::x).Field("y", &PhysicsVector::y);
    catalog.AddType<BodyType>("BodyType")
        .Value("Static", BodyType::Static)
        .Value("Kinematic", BodyType::Kinematic)
        .Value("Dynamic", BodyType::Dynamic);
    catalog.AddType<RayHit>("RayHit")
        .Field("entity", &RayHit::entity)
        .Field("point", &RayHit::point)
        .Field("normal", &RayHit::normal)
        .Field("fraction", &RayHit::fraction);

    catalog.AddComponent<RigidBody>("RigidBody")
        .Field("type", &RigidBody::type)
        .Field("velocity", &RigidBody::velocity)
        .Field("angularVelocity", &RigidBody::angularVelocity)
        .Field("gravityScale", &RigidBody::gravityScale)
        .Field("linearDamping", &RigidBody::linearDamping)
        .Field("angularDamping", &RigidBody::angularDamping)
        .Field("fixedRotation", &RigidBody::fixedRotation)
        .Field("bullet", &RigidBody::bullet)
        .Field("canSleep", &RigidBody::canSleep)
        .Field("force", &RigidBody::force)
        .Field("impulse", &RigidBody::impulse)
        .Field("torque", &RigidBody::torque)
        .Field("angularImpulse", &RigidBody::angularImpulse)
        .Check([](const RigidBody& body) { return box2d_detail::FaultOf(body); });
    box2d_detail::DescribeCommonFields(catalog.AddComponent<BoxCollider>("BoxCollider")
                                           .Field("width", &BoxCollider::width)
                                           .Field("height", &BoxCollider::height));
    box2d_detail::DescribeCommonFields(
        catalog.AddComponent<CircleCollider>("CircleCollider").Field("radius", &CircleCollider::radius));

    catalog.AddEvent<CollisionEnter>("CollisionEnter")
        .Field("other", &CollisionEnter::other)
        .Field("normal", &CollisionEnter::normal)
        .Field("point", &CollisionEnter::point)
        .Field("sensor", &CollisionEnter::sensor);
    catalog.AddEvent<CollisionExit>("CollisionExit")
        .Field("other", &CollisionExit::other)
        .Field("normal", &CollisionExit::normal)
        .Field("sensor", &CollisionExit::sensor);
}

} // namespace troupe
