#pragma once

#include "../describe_physics.hpp"

#include "../../reflect.hpp"
#include "../collision_events.hpp"
#include "../components.hpp"
#include "../ray.hpp"
#include "describe_collider.hpp"
#include "faults.hpp"

namespace troupe {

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
        .InRadians()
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
        .Field("sensor", &CollisionEnter::sensor)
        .Field("impulse", &CollisionEnter::impulse);
    catalog.AddEvent<CollisionExit>("CollisionExit")
        .Field("other", &CollisionExit::other)
        .Field("normal", &CollisionExit::normal)
        .Field("sensor", &CollisionExit::sensor);
}

} // namespace troupe
