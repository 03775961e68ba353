#pragma once

#include "version.hpp"

#if TROUPE_BOX2D_MAJOR == 2

#include "../physics_options.hpp"
#include "body.hpp"
#include "contact_rules.hpp"
#include "hull.hpp"
#include "joint_plan.hpp"
#include "physics_state.hpp"
#include "v2_contacts.hpp"
#include "v2_joints.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// A world of Box2D 2.4. `v3_world.hpp` has the same class for version 3, and only the `v2_` and `v3_` files call
/// Box2D. Every value that it is given has been checked.
class World {
public:
    /// How far a body may be from the origin, and a shape from its body's, on each axis.
    static constexpr float BodyReach = WorldReach;
    static constexpr double ShapeReach = DBL_MAX;

    /// `lastStep` is the length of the step that any impulses which it is given acted for.
    World(const PhysicsOptions& options, const ContactRules& rules, PhysicsVector gravity, float lastStep)
        : options_(options), listener_(rules), world_(ToBox2d(gravity)), lastStep_(lastStep) {
        world_.SetAllowSleeping(!options.exactRewind); // the time that a body has rested cannot be carried over
        world_.Step(lastStep, 1, 1);
        world_.SetContactListener(&listener_);
        const b2BodyDef ground;
        ground_ = world_.CreateBody(&ground);
    }

    void SetGravity(PhysicsVector gravity) { world_.SetGravity(ToBox2d(gravity)); }

    // Bodies

    void Create(Body& body) {
        b2BodyDef definition;
        definition.type = ToBox2d(body.type);
        definition.position = ToBox2d(PlaceOf(body.pose));
        definition.angle = body.pose.angle;
        definition.fixedRotation = body.fixedRotation;
        body.handle = {world_.CreateBody(&definition), movers_.size()};
        if (body.type != BodyType::Static) {
            movers_.push_back({body.handle.body, &body, true});
        }
    }

    /// With its shapes. Its joints have gone.
    void Destroy(Body& body) {
        world_.DestroyBody(body.handle.body);
        if (body.type != BodyType::Static) {
            movers_.back().body->handle.place = body.handle.place;
            movers_[body.handle.place] = movers_.back();
            movers_.pop_back();
        }
    }

    static void SetPose(Body& body) { body.handle.body->SetTransform(ToBox2d(PlaceOf(body.pose)), body.pose.angle); }

    static void SetMass(const Body& body) {
        const Mass& mass = body.mass;
        const double shift = mass.mass * Dot(mass.centre, mass.centre);
        // Box2D takes the shift away again in floats, and asserts that something is left.
        const double inertia = mass.inertia > 0 ? (std::max)(mass.inertia, 2e-6 * shift) + shift : 0;
        const b2MassData data{Narrow(mass.mass), ToBox2d(mass.centre), Narrow(inertia)};
        body.handle.body->SetMassData(&data);
    }

    static void SetMotion(const Body& body) {
        body.handle.body->SetLinearVelocity(ToBox2d(body.motion.velocity));
        body.handle.body->SetAngularVelocity(body.motion.angularVelocity);
        body.handle.body->SetGravityScale(body.motion.gravityScale);
    }

    static void SetSettings(const Body& body) {
        body.handle.body->SetLinearDamping(body.settings.linearDamping);
        body.handle.body->SetAngularDamping(body.settings.angularDamping);
        body.handle.body->SetBullet(body.settings.bullet);
        body.handle.body->SetSleepingAllowed(body.settings.canSleep);
    }

    static bool IsAwake(const Body& body) noexcept { return body.handle.body->IsAwake(); }
    static void SetAwake(const Body& body, bool awake) { body.handle.body->SetAwake(awake); }

    // Shapes

    void Create(Piece& piece) const {
        const Hull& shape = piece.form.shape;
        piece.handle = {};
        if (const auto& beyond = piece.form.beyond) {
            b2EdgeShape link;
            link.SetOneSided(ToBox2d((*beyond)[0]), ToBox2d(shape.points[0]), ToBox2d(shape.points[1]),
                             ToBox2d((*beyond)[1]));
            piece.handle[0] = Attach(piece, link);
        } else if (shape.count > 2) {
            piece.handle[0] = Attach(piece, PolygonOf(shape));
        } else {
            for (std::size_t i = 0; i < shape.count; ++i) {
                b2CircleShape circle;
                circle.m_p = ToBox2d(shape.points[i]);
                circle.m_radius = Narrow(shape.radius);
                piece.handle[i] = Attach(piece, circle);
            }
            if (shape.count == 2) { // the box is thinner by its skin
                const Vec side = (std::max)(shape.radius / 2, shape.radius - Wide(b2_polygonRadius)) * shape.Normal(0);
                const auto [from, to] = std::pair(shape.points[0], shape.points[1]);
                piece.handle[2] = Attach(piece, PolygonOf({{from + side, to + side, to - side, from - side}, 4, 0}));
            }
        }
    }

    static void Destroy(Piece& piece) {
        for (b2Fixture* const fixture : piece.handle) {
            piece.part->body->handle.body->DestroyFixture(fixture); // which takes a null
        }
    }

    static void SetMaterial(const Piece& piece) {
        for (b2Fixture* const fixture : piece.handle) {
            if (fixture != nullptr) {
                fixture->SetFriction(piece.material.friction);
                fixture->SetRestitution(piece.material.restitution);
            }
        }
        for (b2ContactEdge* edge = piece.part->body->handle.body->GetContactList(); edge != nullptr;
             edge = edge->next) {
            edge->contact->ResetFriction();
            edge->contact->ResetRestitution();
        }
    }

    // Joints

    /// A null body is the world.
    JointHandle Create(const JointPlan& plan, const Body* a, const Body& b) {
        return MakeJoint(plan, a != nullptr ? a->handle.body : ground_, b.handle.body);
    }

    static void Tune(JointHandle joint, const JointPlan& plan) { TuneJoint(joint, plan); }

    void Destroy(JointHandle joint) {
        b2Body* const freed = joint->GetBodyB();
        const bool wereApart = !joint->GetCollideConnected();
        world_.DestroyJoint(joint);
        for (b2Fixture* fixture = freed->GetFixtureList(); wereApart && fixture != nullptr;
             fixture = fixture->GetNext()) {
            fixture->Refilter();
        }
    }

    [[nodiscard]] Load GetLoad(JointHandle joint) const {
        return {joint->GetReactionForce(1 / lastStep_).Length(), b2Abs(joint->GetReactionTorque(1 / lastStep_))};
    }

    // Steps

    /// Finds what touches without moving anything, which Box2D does only for bodies that are awake.
    void FindContacts() { RunStep(0); }

    /// Lists the bodies that were awake in it.
    void Step(float dt, std::vector<Moved>& moved) {
        RunStep(dt);
        lastStep_ = dt;
        const bool isLong = dt >= b2_timeToSleep; // a body may wake and fall asleep in it
        for (Mover& mover : movers_) {
            const b2Body& body = *mover.made;
            if (std::exchange(mover.wasAwake, body.IsAwake()) || body.IsAwake() || isLong) {
                moved.push_back({mover.body,
                                 {body.GetPosition().x, body.GetPosition().y, body.GetAngle()},
                                 FromBox2d(body.GetLinearVelocity()),
                                 body.GetAngularVelocity(),
                                 body.IsAwake()});
            }
        }
    }

    void GetImpulses(std::vector<ImpulseState>& impulses) { listener_.impulses.Get(world_, impulses); }
    void SetImpulses(const std::vector<ImpulseState>& impulses) { listener_.impulses.Set(impulses); }

    // Queries

    /// Calls `visit(piece)` for each piece that may reach into the bounds, perhaps more than once.
    template <class Visit>
    void Query(const Bounds& bounds, const Visit& visit) const {
        struct Callback final : b2QueryCallback {
            explicit Callback(const Visit& given) noexcept : each(given) {}
            bool ReportFixture(b2Fixture* fixture) override {
                each(std::as_const(PieceOf(fixture)));
                return true;
            }
            const Visit& each;
        } callback(visit);
        world_.QueryAABB(&callback, ToBox2d(bounds));
    }

    /// Calls `visit(piece, point, normal, fraction)` for each hit, in any order. It returns how much of the ray is
    /// still wanted, or -1 to leave that as it is.
    template <class Visit>
    void CastRay(PhysicsVector from, PhysicsVector to, const Visit& visit) const {
        struct Callback final : b2RayCastCallback {
            explicit Callback(const Visit& given) noexcept : each(given) {}
            float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal,
                                float fraction) override {
                return each(PieceOf(fixture), FromBox2d(point), FromBox2d(normal), fraction);
            }
            const Visit& each;
        } callback(visit);
        world_.RayCast(&callback, ToBox2d(from), ToBox2d(to));
    }

private:
    struct Mover {
        const b2Body* made;
        Body* body;
        bool wasAwake;
    };

    static b2PolygonShape PolygonOf(const Hull& shape) noexcept {
        b2PolygonShape polygon; // filled in here, since `Set` welds points and asserts
        polygon.m_count = static_cast<int>(shape.count);
        polygon.m_centroid = ToBox2d(MomentsOf(shape).Centre());
        for (std::size_t i = 0; i < shape.count; ++i) {
            polygon.m_vertices[i] = ToBox2d(shape.points[i]);
            polygon.m_normals[i] = ToBox2d(shape.Normal(i));
        }
        return polygon;
    }

    b2Fixture* Attach(Piece& piece, const b2Shape& shape) const {
        b2FixtureDef definition;
        definition.shape = &shape;
        definition.userData.pointer = reinterpret_cast<std::uintptr_t>(&piece);
        definition.friction = piece.material.friction;
        definition.restitution = piece.material.restitution;
        definition.restitutionThreshold = options_.restitutionThreshold;
        definition.isSensor = piece.form.sensor;
        definition.filter.categoryBits = piece.form.category;
        definition.filter.maskBits = piece.form.mask;
        return piece.part->body->handle.body->CreateFixture(&definition);
    }

    void RunStep(float dt) {
        listener_.impulses.Prepare();
        listener_.isStepping = true;
        world_.Step(dt, options_.velocityIterations, options_.positionIterations);
        listener_.isStepping = false;
        listener_.impulses.Clear();
    }

    const PhysicsOptions& options_;
    ContactListener listener_;
    b2World world_;
    b2Body* ground_ = nullptr;
    std::vector<Mover> movers_; ///< The bodies that are not static.
    float lastStep_;
};

} // namespace troupe::box2d_detail

#endif
