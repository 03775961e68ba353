#pragma once

#include "version.hpp"

#if TROUPE_BOX2D_MAJOR == 3

#include "../../core.hpp"
#include "../physics_options.hpp"
#include "body.hpp"
#include "contact_rules.hpp"
#include "hull.hpp"
#include "joint_plan.hpp"
#include "physics_state.hpp"
#include "v3_contacts.hpp"
#include "v3_joint_keeper.hpp"
#include "v3_sensors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// A world of Box2D 3.1. `v2_world.hpp` has the same class for version 2.4, and says what each function does.
class World {
public:
    // Box2D asserts that a new shape is within 100,000 metres of the origin.
    static constexpr float BodyReach = 50'000;
    static constexpr double ShapeReach = 25'000;

    World(const PhysicsOptions& options, const ContactRules& rules, PhysicsVector gravity, float /*lastStep*/)
        : options_(options), listener_(rules), sensors_(rules.GetLedger()) {
        b2WorldDef definition = b2DefaultWorldDef();
        definition.restitutionThreshold = options.restitutionThreshold;
        definition.enableSleep = !options.exactRewind; // the time that a body has rested cannot be carried over
        {
            const std::lock_guard lock(TableOfWorlds());
            world_ = b2CreateWorld(&definition);
        }
        if (B2_IS_NULL(world_)) {
            Result<>(DataError{"", 0, "AddPhysics", "Box2D 3 has room for only 128 worlds at once."}).Value();
        }
        SetGravity(gravity);
        b2World_SetPreSolveCallback(world_, &ContactListener::PreSolve, &listener_);
        b2World_SetCustomFilterCallback(world_, &ContactListener::Filter, &listener_);
        const b2BodyDef ground = b2DefaultBodyDef();
        ground_ = b2CreateBody(world_, &ground);
    }

    World(const World&) = delete;
    World& operator=(const World&) = delete;

    ~World() {
        const std::lock_guard lock(TableOfWorlds());
        b2DestroyWorld(world_);
    }

    void SetGravity(PhysicsVector gravity) {
        listener_.gravity = gravity;
        b2World_SetGravity(world_, ToBox2d(gravity));
    }

    // Bodies

    void Create(Body& body) const {
        // A step may carry a body out of reach, and it leaves only as the next one begins.
        const auto within = [](float value) { return std::clamp(value, -1.2F * BodyReach, 1.2F * BodyReach); };
        b2BodyDef definition = b2DefaultBodyDef();
        definition.type = ToBox2d(body.type);
        definition.position = {within(body.pose.x), within(body.pose.y)};
        definition.rotation = RotationOf(body.pose);
        definition.fixedRotation = body.fixedRotation;
        definition.userData = &body;
        body.handle = {b2CreateBody(world_, &definition), definition.rotation};
    }

    void Destroy(Body& body) {
        for (const Part* const part : body.parts) {
            for (const Piece& piece : part->pieces) {
                Retire(piece);
            }
        }
        b2DestroyBody(body.handle.body);
    }

    static void SetPose(Body& body) {
        body.handle.rotation = RotationOf(body.pose);
        b2Body_SetTransform(body.handle.body, ToBox2d(PlaceOf(body.pose)), body.handle.rotation);
    }

    static void SetMass(const Body& body) {
        // Box2D lets a body sink into what it hits by half its least extent, which is enough for a character to catch
        // on the next tile of a floor. That extent is measured here, so a small shape takes part for the moment.
        b2ShapeId speck{};
        if (body.IsDynamic() && body.fixedRotation) {
            const b2ShapeDef definition = WeightlessShape();
            const b2Circle circle{{0, 0}, Narrow(2 * SeamDepth)};
            speck = b2CreateCircleShape(body.handle.body, &definition, &circle);
        }
        b2Body_ApplyMassFromShapes(body.handle.body);
        if (B2_IS_NON_NULL(speck)) {
            b2DestroyShape(speck, false);
        }
        if (body.IsDynamic()) {
            b2Body_SetMassData(body.handle.body,
                               {Narrow(body.mass.mass), ToBox2d(body.mass.centre), Narrow(body.mass.inertia)});
        }
    }

    static void SetMotion(const Body& body) {
        b2Body_SetLinearVelocity(body.handle.body, ToBox2d(body.motion.velocity));
        b2Body_SetAngularVelocity(body.handle.body, body.motion.angularVelocity);
        b2Body_SetGravityScale(body.handle.body, body.motion.gravityScale);
    }

    static void SetSettings(const Body& body) {
        b2Body_SetLinearDamping(body.handle.body, body.settings.linearDamping);
        b2Body_SetAngularDamping(body.handle.body, body.settings.angularDamping);
        b2Body_SetBullet(body.handle.body, body.settings.bullet);
        b2Body_EnableSleep(body.handle.body, body.settings.canSleep);
    }

    static bool IsAwake(const Body& body) noexcept { return b2Body_IsAwake(body.handle.body); }
    static void SetAwake(const Body& body, bool awake) { b2Body_SetAwake(body.handle.body, awake); }

    // Shapes

    void Create(Piece& piece) {
        const Hull& shape = piece.form.shape;
        const b2BodyId body = piece.part->body->handle.body;
        b2ShapeDef definition = WeightlessShape();
        definition.userData = &piece;
        definition.material.friction = piece.material.friction;
        definition.material.restitution = piece.material.restitution;
        definition.filter = {piece.form.category | AnyShape | (piece.part->body->IsDynamic() ? DynamicShape : 0),
                             piece.form.mask | AnyQuery, 0};
        definition.isSensor = piece.form.sensor;
        definition.enableContactEvents = true;
        definition.enablePreSolveEvents = ContactListener::NeedsPreSolve(piece);
        if (const auto& beyond = piece.form.beyond) {
            piece.handle = CreateLink(
                body, definition,
                {ToBox2d((*beyond)[0]), ToBox2d(shape.points[0]), ToBox2d(shape.points[1]), ToBox2d((*beyond)[1])});
        } else if (shape.count > 2) {
            const b2Polygon polygon = PolygonOf(shape);
            piece.handle = b2CreatePolygonShape(body, &definition, &polygon);
        } else { // Box2D makes a circle of a capsule that has no length
            const b2Capsule capsule{ToBox2d(shape.points[0]), ToBox2d(shape.After(0)), Narrow(shape.radius)};
            piece.handle = b2CreateCapsuleShape(body, &definition, &capsule);
        }
        if (piece.form.sensor) {
            sensors_.Add(piece);
        }
    }

    void Destroy(Piece& piece) {
        Retire(piece);
        if (piece.form.beyond) {
            b2DestroyChain(b2Shape_GetParentChain(piece.handle));
        } else {
            b2DestroyShape(piece.handle, false);
        }
    }

    static void SetMaterial(const Piece& piece) {
        b2Shape_SetFriction(piece.handle, piece.material.friction);
        b2Shape_SetRestitution(piece.handle, piece.material.restitution);
    }

    // Joints

    [[nodiscard]] JointHandle Create(const JointPlan& plan, const Body* a, const Body& b) const {
        return MakeJoint(world_, plan, a != nullptr ? a->handle.body : ground_, b.handle.body);
    }

    void Tune(JointHandle joint, const JointPlan& plan) { joints_.Tune(joint, plan); }

    void Destroy(JointHandle joint) {
        const b2BodyId freed = b2Joint_GetBodyB(joint);
        std::vector<b2ShapeId> shapes(
            static_cast<std::size_t>(b2Joint_GetCollideConnected(joint) ? 0 : b2Body_GetShapeCount(freed)));
        b2Body_GetShapes(freed, shapes.data(), static_cast<int>(shapes.size()));
        joints_.Forget(joint);
        b2DestroyJoint(joint);
        for (const b2ShapeId shape : shapes) { // only a change of filter makes Box2D look for the pairs that it refused
            b2Filter filter = b2Shape_GetFilter(shape);
            filter.maskBits ^= Unused;
            b2Shape_SetFilter(shape, filter);
        }
    }

    [[nodiscard]] Load GetLoad(JointHandle joint) const { return joints_.GetLoad(joint); }

    // Steps

    /// Box2D skips a step of no time, so this takes one in which nothing can move. It may change velocities.
    void FindContacts() { RunStep(1e-12F, 1); }

    void Step(float dt, std::vector<Moved>& moved) {
        // A new world's solver knows nothing of the last step, and needs more passes to hold up a stack.
        RunStep(dt, options_.subSteps * (options_.exactRewind ? 4 : 1));
        const b2BodyEvents events = b2World_GetBodyEvents(world_);
        for (const b2BodyMoveEvent& event : EventsOf(events.moveEvents, events.moveCount)) {
            Body& body = *static_cast<Body*>(event.userData);
            const b2Rot now = event.transform.q;
            const b2Rot before = std::exchange(body.handle.rotation, now);
            // Box2D keeps no angle, so whole turns are counted here.
            const bool turned = !body.fixedRotation && (now.s != before.s || now.c != before.c);
            const float angle =
                turned ? Narrow(NearestTurn(Wide(std::atan2(now.s, now.c)), Wide(body.pose.angle))) : body.pose.angle;
            moved.push_back({&body,
                             {event.transform.p.x, event.transform.p.y, angle},
                             FromBox2d(b2Body_GetLinearVelocity(event.bodyId)),
                             b2Body_GetAngularVelocity(event.bodyId),
                             !event.fellAsleep});
        }
    }

    /// Box2D 3 does not let impulses be set.
    static void GetImpulses(std::vector<ImpulseState>& impulses) { impulses.clear(); }
    static void SetImpulses(const std::vector<ImpulseState>& /*impulses*/) {}

    // Queries

    template <class Visit>
    void Query(const Bounds& bounds, const Visit& visit) const {
        Query(ToBox2d(bounds), AnyShape, visit);
    }

    template <class Visit>
    void CastRay(PhysicsVector from, PhysicsVector to, Visit visit) const {
        const auto call = [](b2ShapeId shape, b2Vec2 point, b2Vec2 normal, float fraction, void* each) {
            const bool beganInside = normal.x == 0 && normal.y == 0;
            return beganInside
                       ? -1
                       : (*static_cast<Visit*>(each))(PieceOf(shape), FromBox2d(point), FromBox2d(normal), fraction);
        };
        b2World_CastRay(world_, ToBox2d(from), ToBox2d(Vec(to) - from), {AnyQuery, AnyShape}, call, &visit);
    }

private:
    /// A query sees a shape only if each is in the other's mask. So every shape has a category of its own that no
    /// shape's mask has, and a mask that admits a category that only queries have.
    static constexpr std::uint64_t AnyShape = 1U << 16U;
    static constexpr std::uint64_t AnyQuery = 1U << 17U;
    static constexpr std::uint64_t DynamicShape = 1U << 18U;
    static constexpr std::uint64_t Unused = 1U << 19U;

    /// Box2D keeps all worlds in one table, which it does not guard. Scenes may be on different threads.
    static std::mutex& TableOfWorlds() {
        static std::mutex mutex;
        return mutex;
    }

    /// Box2D's own sine is a rough one.
    static b2Rot RotationOf(const PhysicsPose& pose) noexcept {
        const PhysicsVector turn = Narrow(Frame(pose).turn);
        return {turn.x, turn.y};
    }

    static b2ShapeDef WeightlessShape() noexcept {
        b2ShapeDef definition = b2DefaultShapeDef();
        definition.density = 0;
        definition.updateBodyMass = false;
        return definition;
    }

    static b2Polygon PolygonOf(const Hull& shape) noexcept {
        b2Polygon polygon{}; // filled in here, since a hull welds points and may fail
        polygon.count = static_cast<int>(shape.count);
        polygon.centroid = ToBox2d(MomentsOf(shape).Centre());
        for (std::size_t i = 0; i < shape.count; ++i) {
            polygon.vertices[i] = ToBox2d(shape.points[i]);
            polygon.normals[i] = ToBox2d(shape.Normal(i));
        }
        return polygon;
    }

    /// A link can be made only as a chain, whose first and last points are those beyond it.
    static b2ShapeId CreateLink(b2BodyId body, const b2ShapeDef& like, const std::array<b2Vec2, 4>& points) {
        b2ChainDef definition = b2DefaultChainDef();
        definition.userData = like.userData;
        definition.points = points.data();
        definition.count = 4;
        definition.materials = &like.material;
        definition.materialCount = 1;
        definition.filter = like.filter;
        b2ShapeId link{};
        b2Chain_GetSegments(b2CreateChain(body, &definition), &link, 1);
        b2Shape_EnablePreSolveEvents(link, like.enablePreSolveEvents);
        return link;
    }

    void Retire(const Piece& piece) {
        if (piece.form.sensor) {
            sensors_.Remove(piece);
        } else {
            listener_.Retire(piece);
        }
    }

    template <class Visit>
    void Query(const b2AABB& bounds, std::uint64_t categories, Visit visit) const {
        const auto call = [](b2ShapeId shape, void* each) {
            (*static_cast<Visit*>(each))(std::as_const(PieceOf(shape)));
            return true;
        };
        b2World_OverlapAABB(world_, bounds, {AnyQuery, categories}, call, &visit);
    }

    void RunStep(float dt, int subSteps) {
        joints_.BeforeStep(dt);
        b2World_Step(world_, dt, subSteps);
        joints_.AfterStep();
        listener_.Collect(world_);
        sensors_.Collect([this](const b2AABB& bounds, bool onlyDynamic, const auto& visit) {
            Query(bounds, onlyDynamic ? DynamicShape : AnyShape, visit);
        });
    }

    const PhysicsOptions& options_;
    ContactListener listener_;
    Sensors sensors_;
    b2WorldId world_{};
    b2BodyId ground_{};
    JointKeeper joints_;
};

} // namespace troupe::box2d_detail

#endif
