#include "physics_fixture.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// Makes components of random values, most of them at or past the edge of their range.
class Wild {
public:
    explicit Wild(std::uint64_t seed) : random(seed), origin_(Pick({0, 0, 0, 5000, 49'900, 999'000})) {}

    float Pick(std::initializer_list<float> values) {
        constexpr float Bad[] = {
            std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1, 0, 1e-30F, 3e38F};
        return random.OneIn(150) ? Bad[random.Below(6)] : values.begin()[random.Below(values.size())];
    }

    Placement Place(bool isChild) {
        return {(isChild ? 0 : origin_) + Pick({0, 0.01F, 1, -3, 20}), Pick({0, 0.5F, 3}), Pick({0, 0, 1, 1e8F})};
    }

    void Change(Entity entity, Entity other) {
        switch (random.Below(16)) {
        case 0: return Collide(entity, BoxCollider{Size(), Size()});
        case 1: return Collide(entity, CircleCollider{Size() / 2});
        case 2: return Collide(entity, CapsuleCollider{Size(), Size()});
        case 3: return Collide(entity, PolygonCollider{Points()});
        case 4:
            return random.OneIn(3) ? Collide(entity, ChainCollider{Points(), random.OneIn(2)})
                                   : void(entity.RemoveComponent<ChainCollider>());
        case 5: return void(entity.SetComponent<OneWayPlatform>({Point()}));
        case 6:
            return Join(entity, DistanceJoint{other, !other.GetId(), Point(), Point(), Maybe(Size()), Spring(),
                                              Maybe(JointLimits{Pick({0, 0.01F}), Size()})});
        case 7:
            return Join(entity,
                        RevoluteJoint{other, !other.GetId(), Point(), Maybe(Point()), Angle(), Limits(), Motor()});
        case 8:
            return Join(entity, PrismaticJoint{other, !other.GetId(), Point(), Maybe(Point()), Angle(), Point(),
                                               Limits(), Motor()});
        case 9: return Join(entity, WeldJoint{other, !other.GetId(), Point(), Maybe(Point()), Angle(), Spring()});
        case 10:
            return Join(entity, WheelJoint{other, !other.GetId(), Point(), Maybe(Point()), Point(), Spring(), Limits(),
                                           Motor()});
        case 11:
            return Join(entity, MotorJoint{other, !other.GetId(), Maybe(Point()), Angle(), Strength(), Strength(),
                                           Pick({0, 0.3F, 1})});
        case 12: return Join(entity, MouseJoint{Point(), Maybe(Point()), Spring(), Strength()});
        default:
            entity.SetComponent<RigidBody>(
                {.type = random.OneIn(4) ? static_cast<BodyType>(random.Below(2)) : BodyType::Dynamic,
                 .velocity = {Push(), Push()},
                 .angularVelocity = Push(),
                 .gravityScale = Pick({1, 1, -1000}),
                 .fixedRotation = random.OneIn(4),
                 .bullet = random.OneIn(3)});
        }
    }

    PhysicsVector Point() { return {Pick({0, 0, 0.01F, 1, -2, 600}), Pick({0, 0.005F, 1, -1, 30})}; }
    float Size() { return Pick({0.01F, 0.02F, 1, 1, 1, 2, 30, 10'000}); }

    Random random;

private:
    float Push() { return Pick({0, 0, 0, 3, -1e5F, 3e38F}); }
    float Strength() { return Pick({0, 1, 1000, 1e9F}); }
    JointSpring Spring() { return {Pick({0, 0.01F, 4, 1000}), Pick({0, 0.7F, 1000})}; }
    std::optional<float> Angle() { return Maybe(Pick({0, 3, -1e9F})); }
    std::optional<JointLimits> Limits() { return Maybe(JointLimits{Pick({-2.98F, -1, 0}), Pick({0, 0.001F, 2.98F})}); }
    std::optional<JointMotor> Motor() { return Maybe(JointMotor{Pick({0, 1, -1000}), Strength()}); }

    template <class T>
    std::optional<T> Maybe(T value) {
        return random.OneIn(2) ? std::optional(value) : std::nullopt;
    }

    std::vector<PhysicsVector> Points() {
        std::vector<PhysicsVector> points(2 + random.Below(4));
        std::generate(points.begin(), points.end(), [this] { return Point(); });
        return points;
    }

    template <class Collider>
    void Collide(Entity entity, Collider collider) {
        collider.offset = {Pick({0, 0, 0, 1, -100}), Pick({0, 0, 1})};
        collider.friction = Pick({0, 0.3F, 1000});
        collider.restitution = Pick({0, 1});
        if constexpr (requires { collider.density; }) {
            collider.density = Pick({0.001F, 1, 1, 1e6F});
            collider.sensor = random.OneIn(6);
        }
        entity.SetComponent<Collider>(collider);
    }

    template <class Joint>
    void Join(Entity entity, Joint joint) {
        joint.breakForce = Pick({0, 0, 100});
        if (random.OneIn(5)) {
            entity.RemoveComponent<Joint>();
        } else {
            entity.SetComponent<Joint>(joint);
        }
    }

    float origin_;
};

} // namespace

TEST_CASE("shapes and joints of random values are simulated or named in an error, and never abort") {
    std::size_t errors = 0;
    int enters = 0;
    for (std::uint64_t seed = 0; seed < Seeds(30); ++seed) {
        CAPTURE(seed);
        Wild wild(seed);
        Random& random = wild.random;
        Simulation world({.exactRewind = seed % 4 == 3, .followHierarchy = seed % 2 == 0});
        int open = 0;
        EventChannel& events = world.scene.GetEvents();
        const Subscription entering =
            events.Subscribe<CollisionEnter>([&](const CollisionEnter&) { ++open, ++enters; });
        const Subscription leaving = events.Subscribe<CollisionExit>([&](const CollisionExit&) { --open; });
        std::vector<Entity> all(8);
        for (int round = 0; round < 150; ++round) {
            Entity& one = all[random.Below(all.size())];
            const Entity other = all[random.Below(all.size())];
            if (!one || random.OneIn(8)) {
                one.Destroy();
                const bool isChild = other && random.OneIn(3);
                one = world.Make(wild.Place(isChild), RigidBody{});
                one.SetName("Wild");
                one.SetParent(isChild ? other : Entity());
                if (isChild && random.OneIn(2)) {
                    one.RemoveComponent<RigidBody>();
                }
            }
            one.SetEnabled(!random.OneIn(12));
            wild.Change(one, other);
            wild.Change(one, other);
            world.scene.RunPhase(Phase::FixedUpdate, random.OneIn(20) ? (random.OneIn(2) ? 1e-6F : 1) : 0.016F);
            const PhysicsVector at = wild.Point();
            (void)world.physics.RayCastAll(at, wild.Point());
            (void)world.physics.ShapeCast({wild.Size(), 0, wild.Size()}, {at.x, at.y}, wild.Point());
            if (round % 30 == 0) {
                (void)world.physics.GetOutlines(true);
            }
        }
        CHECK(std::all_of(world.errors.begin(), world.errors.end(),
                          [](const std::string& error) { return Mentions(error, "(\"Wild\"): "); }));
        errors += world.errors.size();
        world.scene.Clear();
        world.Ticks(2);
        CHECK(open == 0);
    }
    CHECK((errors > 0 && enters > 0));
}
