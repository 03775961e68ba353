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

struct Family : Simulation {
    Family() : Simulation({.followHierarchy = true}) {}

    template <class... Components>
    Entity Child(Entity parent, Placement at, const Components&... components) {
        const Entity child = Make(at, components...);
        child.SetParent(parent);
        return child;
    }

    [[nodiscard]] PhysicsPose Pose(Entity entity) const { return physics.GetPose(entity).value_or(PhysicsPose()); }
    [[nodiscard]] Entity Under(float x, float y) const {
        const std::vector<Entity> found = physics.Overlap({}, {x, y}, {.sensors = true});
        return found.empty() ? Entity() : found.back();
    }
};

} // namespace

TEST_CASE_FIXTURE(Simulation, "by default, physics takes no notice of parents") {
    const Entity crate = Crate("crate", 5, 3);
    const Entity sign = Make({0, 9}, BoxCollider{});
    sign.SetParent(crate);
    Ticks(90);
    CHECK(physics.Overlap({}, {0, 9}) == std::vector{sign});
}

TEST_CASE_FIXTURE(Family, "colliders on descendants are parts of one body, and hear their own contacts") {
    const Entity table = Make({0, 4}, RigidBody{});
    const Entity frame = scene.CreateEntity(); // it has no transform
    frame.SetParent(table);
    const Entity left = Child(frame, {-2, -1}, BoxCollider{});
    const Entity right = Child(Child(table, {2, 0, -1.5708F}), {1, 0}, BoxCollider{});
    const Tally& tally = left.AddScript<Tally>();
    Ticks(120);
    CHECK((IsNear(At(table).y, 1.5F) && IsNear(At(table).angle, 0) && At(left).y == -1 && tally.enters == 1));
    CHECK((Under(-2, 0.5F) == left && Under(2, 0.5F) == right));
    CHECK(physics.RayCast({-2, 5}, {-2, -5}, {.ignore = table}).value_or(RayHit()).entity == floor);

    SUBCASE("they weigh") {
        BodyOf(table).impulse = {0, 10};
        Ticks(1);
        CHECK(IsNear(BodyOf(table).velocity.y, 4.84F));
    }
    SUBCASE("one is moved on the body") {
        At(left).y = At(right).x = 0;
        Ticks(120);
        CHECK(IsNear(At(table).y, 0.5F));
    }
    SUBCASE("they are switched off") {
        frame.SetEnabled(false);
        right.Destroy();
        Ticks(60);
        CHECK(At(table).y < -2);
    }
    SUBCASE("one is given a body of its own") {
        left.AddComponent<RigidBody>({.velocity = {0, 3}, .gravityScale = 0});
        Ticks(60);
        CHECK((IsNear(Pose(left).y, 3.5F) && IsNear(Pose(right).y, 0.5F)));
    }
    SUBCASE("the body is taken away, which leaves them static") {
        table.RemoveComponent<RigidBody>();
        floor.Destroy();
        Ticks(30);
        CHECK(Under(-2, 0.5F) == left);
    }
    SUBCASE("the body is made again") {
        BodyOf(table) = {.type = BodyType::Kinematic, .velocity = {0, 1}};
        Ticks(60);
        CHECK(Under(-2, 1.5F) == left);
    }
    SUBCASE("one moves to another parent") {
        frame.SetParent(Make({10, 10}, RigidBody{.type = BodyType::Kinematic, .velocity = {1, 0}}));
        Ticks(60);
        CHECK((Under(9, 9) == left && tally.exits == 1));
    }
    CHECK(errors.empty());
}

TEST_CASE_FIXTURE(Family, "a moving platform carries its coins, smoothly") {
    const Entity platform = Make({0, 5}, RigidBody{.type = BodyType::Kinematic, .velocity = {2, 0}}, BoxCollider{});
    const Entity coin = Child(platform, {0, 2}, CircleCollider{.sensor = true});
    const Entity glint = Child(coin, {0, 1});
    const Tally& tally = Make({4, 7}, RigidBody{.gravityScale = 0}, CircleCollider{}).AddScript<Tally>();
    Ticks(120);
    CHECK((tally.last.other == coin && At(coin).x == 0 && IsNear(Pose(glint).x, 4)));
    scene.Update(0.025F);
    const PhysicsPose drawn = physics.GetInterpolatedPose(glint).value_or(PhysicsPose());
    CHECK((drawn.x == physics.GetInterpolatedPose(platform).value_or(PhysicsPose()).x && drawn.y == 8 &&
           drawn.x < Pose(glint).x));
}

TEST_CASE_FIXTURE(Family, "a body's transform is relative to its ancestors, and writing theirs moves it") {
    const Entity room = Make({10, 5, 1.5708F});
    const Entity crate = Child(Child(room, {1, 0}), {0, 2}, RigidBody{}, BoxCollider{});
    const Entity wall = Child(room, {0, -3}, BoxCollider{});
    Ticks(120);
    CHECK((IsNear(At(crate).x, -5.5F) && IsNear(At(crate).y, 2) && Under(8, 0.5F) == crate && Under(13, 5) == wall));
    At(room).x = -10;
    Ticks(1);
    CHECK((Under(-12, 0.5F) == crate && Under(-7, 5) == wall));
    room.SetParent(Make({3, 0}));
    Ticks(1);
    CHECK(Under(-4, 5) == wall);
    room.RemoveComponent<Placement>();
    Ticks(1);
    CHECK(Under(3, -3) == wall);
}

TEST_CASE_FIXTURE(Family, "a body under another is not carried by it, even while it sleeps") {
    const Entity sleeper = Crate("sleeper", 0, -4.49F); // it comes before its parent
    const Entity ship = Make({0, 5}, RigidBody{.type = BodyType::Kinematic, .velocity = {3, 0}, .angularVelocity = 1});
    sleeper.SetParent(ship);
    const Entity mast = Child(sleeper, {0, 9}, RigidBody{.type = BodyType::Static}, BoxCollider{});
    Ticks(120);
    CHECK((IsNear(Pose(sleeper).x, 0) && IsNear(Pose(sleeper).y, 0.5F) && IsNear(Pose(sleeper).angle, 0)));
    CHECK((IsNear(Pose(mast).y, 9.51F) && Under(0, 9.5F) == mast && BodyOf(sleeper).velocity == PhysicsVector{}));
}

TEST_CASE_FIXTURE(Family, "children give a body more joints of one kind, and may be joined to") {
    const Entity beam = Make({0, 9}, RigidBody{}, BoxCollider{.width = 6});
    for (const float x : {-3.0F, 3.0F}) {
        Child(beam, {x, 0}, DistanceJoint{.toWorld = true, .otherAnchor = {x, 12}});
    }
    const Entity hook = Child(beam, {1, -1, 1}, CircleCollider{.radius = 0.1F});
    const Entity lamp = Make({1, 6}, RigidBody{}, BoxCollider{}, RevoluteJoint{.other = hook, .anchor = {0, 2}});
    Ticks(120);
    CHECK((IsNear(At(beam).y, 9) && IsNear(At(lamp).y, 6) && IsNear(At(lamp).x, 1)));
    At(hook).y = -2;
    Ticks(120);
    CHECK(IsNear(At(lamp).y, 5));
    beam.Destroy();
    CHECK(Errors() == "");
    CHECK(!lamp.HasComponent<RevoluteJoint>());
}

TEST_CASE_FIXTURE(Family, "a bad part leaves its body alone, and a bad body takes its parts out") {
    const Entity body = Make({0, 5}, RigidBody{.type = BodyType::Static}, BoxCollider{});
    const Entity part = Child(body, {2, 0}, BoxCollider{.width = 0});
    CHECK(Mentions(Errors(), "entity 2: BoxCollider"));
    CHECK(Under(0, 5) == body);
    part.SetComponent<BoxCollider>({});
    BodyOf(body).linearDamping = -1;
    CHECK(Errors() == "entity 1: RigidBody: linearDamping and angularDamping must be from 0 to 1,000,000.");
    CHECK(!Under(2, 5));
    BodyOf(body).linearDamping = 0;
    CHECK(Errors() == "");
    CHECK(Under(2, 5) == part);
    At(part).x = 20'000;
    CHECK(Mentions(Errors(), "within 10,000 metres of the body"));

    Entity deepest = body;
    for (int i = 0; i < 64; ++i) {
        deepest = Child(deepest, {});
    }
    deepest.AddComponent<CircleCollider>();
    CHECK(Errors() == "");
    Child(deepest, {}, CircleCollider{});
    CHECK(Mentions(Errors(), "at most 64 ancestors"));
}
