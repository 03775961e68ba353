#pragma once

#include "../../core.hpp"
#include "../components.hpp"
#include "physics_state.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <cstdint>
#include <string>

namespace troupe::box2d_detail {

inline b2Vec2 ToBox2d(PhysicsVector v) noexcept {
    return {v.x, v.y};
}

inline PhysicsVector FromBox2d(b2Vec2 v) noexcept {
    return {v.x, v.y};
}

/// One entity's Box2D body. Components are written with no notice, so it keeps what it last saw of them, and compares.
/// Every value that it is given has been checked.
class Body {
public:
    Body(b2World& world, EntityId entity) noexcept : id(entity), world_(world) {}
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;
    ~Body() = default; // the world frees what is left in it

    static const Body& Of(b2Fixture& fixture) noexcept {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D keeps it as an integer
        return *reinterpret_cast<const Body*>(fixture.GetBody()->GetUserData().pointer);
    }

    [[nodiscard]] bool IsSimulated() const noexcept { return body_ != nullptr; }
    [[nodiscard]] bool IsStatic() const noexcept { return build_.type == BodyType::Static; }

    /// Returns whether it changed the world.
    bool Follow(const Build& build, const PhysicsPose& pose) {
        if (body_ != nullptr && build == build_ && pose == seen_) {
            return false;
        }
        // What the game has left alone is taken from the body, since the transform may hold it less exactly.
        PhysicsPose goal = pose;
        if (body_ != nullptr) {
            const PhysicsPose exact = GetPose();
            goal = {pose.x == seen_.x ? exact.x : pose.x, pose.y == seen_.y ? exact.y : pose.y,
                    pose.angle == seen_.angle ? exact.angle : pose.angle};
        }
        if (body_ != nullptr && build == build_) {
            WakeNeighbours();
            body_->SetTransform({goal.x, goal.y}, goal.angle);
            body_->SetAwake(true);
        } else {
            Leave();
            Create(build, goal);
        }
        seen_ = pose;
        WakeNeighbours();
        return true;
    }

    /// Returns whether it changed the world.
    bool Leave() {
        if (body_ == nullptr) {
            return false;
        }
        WakeNeighbours();
        world_.DestroyBody(body_);
        body_ = nullptr;
        return true;
    }

    /// It leaves out what `Drive` sets before every step.
    [[nodiscard]] BodyState GetState() const {
        BodyState state{id, started, fault, {}};
        if (body_ != nullptr) {
            state.simulated = SimulatedState{build_,
                                             GetPose(),
                                             seen_,
                                             FromBox2d(body_->GetLinearVelocity()),
                                             body_->GetAngularVelocity(),
                                             body_->GetGravityScale(),
                                             !IsStatic() && !body_->IsAwake()};
        }
        return state;
    }

    /// For one that is new. It is left awake.
    void SetState(const BodyState& state) {
        started = state.started;
        fault = state.fault;
        if (state.simulated) {
            Create(state.simulated->build, state.simulated->pose);
            seen_ = state.simulated->seen;
            body_->SetLinearVelocity(ToBox2d(state.simulated->velocity));
            body_->SetAngularVelocity(state.simulated->angularVelocity);
            body_->SetGravityScale(state.simulated->gravityScale);
        }
    }

    void Sleep() { body_->SetAwake(false); }

    /// Forces become velocity here and not in Box2D, so that no finite one can overflow its solver.
    void Drive(const RigidBody& wanted, float dt) {
        const float perMass = body_->GetMass() > 0 ? 1 / body_->GetMass() : 0;
        const float perInertia = inertia_ > 0 ? 1 / inertia_ : 0;
        const b2Vec2 velocity(Speed(wanted.velocity.x, wanted.force.x, wanted.impulse.x, perMass, dt),
                              Speed(wanted.velocity.y, wanted.force.y, wanted.impulse.y, perMass, dt));
        const float spin = build_.fixedRotation
                               ? 0
                               : Speed(wanted.angularVelocity, wanted.torque, wanted.angularImpulse, perInertia, dt);
        if (velocity != body_->GetLinearVelocity() || spin != body_->GetAngularVelocity() ||
            wanted.gravityScale != body_->GetGravityScale()) {
            body_->SetAwake(true);
            body_->SetLinearVelocity(velocity);
            body_->SetAngularVelocity(spin);
            body_->SetGravityScale(wanted.gravityScale);
        }
        body_->SetLinearDamping(wanted.linearDamping);
        body_->SetAngularDamping(wanted.angularDamping);
        body_->SetBullet(wanted.bullet);
        // Box2D takes a slow body to be at rest, and stops it.
        const bool isDriven = build_.type == BodyType::Kinematic && (velocity != b2Vec2(0, 0) || spin != 0);
        body_->SetSleepingAllowed(wanted.canSleep && !isDriven);
    }

    [[nodiscard]] PhysicsPose GetPose() const noexcept {
        return {body_->GetPosition().x, body_->GetPosition().y, body_->GetAngle()};
    }

    void CopyVelocity(RigidBody& to) const noexcept {
        to.velocity = FromBox2d(body_->GetLinearVelocity());
        to.angularVelocity = body_->GetAngularVelocity();
    }

    /// What the transform says once it has been written, so that its rounding is not taken for a teleport.
    void See(const PhysicsPose& pose) noexcept { seen_ = pose; }

    const EntityId id;
    bool started = false; ///< It was there as a tick began, so its scripts have started.
    std::string fault;    ///< The one that was last reported, until it is mended.

private:
    static float Speed(float speed, float force, float impulse, float perMass, float dt) noexcept {
        const auto wide = [](float value) { return static_cast<double>(value); };
        const double gained = (wide(force) * wide(dt) + wide(impulse)) * wide(perMass);
        return static_cast<float>(std::clamp(wide(speed) + gained, -1e6, 1e6));
    }

    void Create(const Build& build, const PhysicsPose& pose) {
        b2BodyDef definition;
        definition.type = build.type == BodyType::Dynamic     ? b2_dynamicBody
                          : build.type == BodyType::Kinematic ? b2_kinematicBody
                                                              : b2_staticBody;
        definition.position.Set(pose.x, pose.y);
        definition.angle = pose.angle;
        definition.fixedRotation = build.fixedRotation;
        definition.userData.pointer = reinterpret_cast<std::uintptr_t>(this);
        body_ = world_.CreateBody(&definition);
        build_ = build;
        if (build.box) {
            b2PolygonShape shape;
            shape.SetAsBox(build.box->width / 2, build.box->height / 2, ToBox2d(build.box->offset), 0);
            Attach(shape, *build.box);
        }
        if (build.circle) {
            b2CircleShape shape;
            shape.m_radius = build.circle->radius;
            shape.m_p = ToBox2d(build.circle->offset);
            Attach(shape, *build.circle);
        }
        if (build.type == BodyType::Dynamic && body_->GetMass() <= 0) {
            const b2MassData point{1, {0, 0}, 0}; // with no mass it would not fall
            body_->SetMassData(&point);
        }
        const bool turns = !build.fixedRotation && body_->GetInertia() > 0;
        inertia_ = turns ? body_->GetInertia() - body_->GetMass() * body_->GetLocalCenter().LengthSquared() : 0;
    }

    template <class Collider>
    void Attach(const b2Shape& shape, const Collider& collider) {
        b2FixtureDef definition;
        definition.shape = &shape;
        definition.density = collider.sensor ? 0 : collider.density;
        definition.friction = collider.friction;
        definition.restitution = collider.restitution;
        definition.isSensor = collider.sensor;
        definition.filter.categoryBits = collider.category;
        definition.filter.maskBits = collider.mask;
        body_->CreateFixture(&definition);
    }

    /// Box2D lets a body sleep on while the floor is moved from under it, or a sensor is put around it.
    void WakeNeighbours() {
        struct Waker final : b2QueryCallback {
            bool ReportFixture(b2Fixture* fixture) override {
                fixture->GetBody()->SetAwake(true);
                return true;
            }
        } waker;
        for (const b2Fixture* fixture = body_->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
            b2AABB bounds;
            fixture->GetShape()->ComputeAABB(&bounds, body_->GetTransform(), 0);
            world_.QueryAABB(&waker, bounds);
        }
    }

    b2World& world_;
    b2Body* body_ = nullptr;
    Build build_;
    PhysicsPose seen_;
    float inertia_ = 0; ///< About the centre of mass.
};

} // namespace troupe::box2d_detail
