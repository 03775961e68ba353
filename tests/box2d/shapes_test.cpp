#include "physics_fixture.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

TEST_CASE_FIXTURE(Simulation, "a capsule stands, lies, and weighs what its area says") {
    const Entity tall = Make({0, 2}, RigidBody{.fixedRotation = true}, CapsuleCollider{.width = 1, .height = 2});
    const Entity wide = Make({5, 2}, RigidBody{}, CapsuleCollider{.width = 2, .height = 1});
    const Entity round = Make({9, 2}, RigidBody{}, CapsuleCollider{.width = 1, .height = 1});
    const Entity flier = Make({0, 9}, RigidBody{.gravityScale = 0, .impulse = {1.7854F, 0}, .angularImpulse = 0.6279F},
                              CapsuleCollider{.width = 1, .height = 2});
    Ticks(120);
    CHECK((IsNear(At(tall).y, 1) && IsNear(At(wide).y, 0.5F) && IsNear(At(round).y, 0.5F)));
    CHECK((IsNear(BodyOf(flier).velocity.x, 1) && IsNear(BodyOf(flier).angularVelocity, 1)));
}

TEST_CASE_FIXTURE(Simulation, "a concave polygon holds a ball, whichever way its points go and however they repeat") {
    std::vector<PhysicsVector> cup{{-2, 0}, {0, 0},  {2, 0},  {2, 3},  {1, 3}, {1, 3},
                                   {1, 1},  {-1, 1}, {-1, 3}, {-2, 3}, {-2, 0}};
    for (const float x : {-5.0F, 5.0F}) {
        Make({x, 1}, RigidBody{}, PolygonCollider{.points = cup});
        const Entity ball = Make({x, 6}, RigidBody{}, CircleCollider{});
        Ticks(120);
        CHECK(IsNear(At(ball).y, 1.515F));
        std::reverse(cup.begin(), cup.end());
    }
    CHECK(errors.empty());
}

TEST_CASE("a polygon of any shape covers just what its outline does") {
    for (std::uint64_t seed = 0; seed < Seeds(20); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const std::size_t count = 3 + random.Below(seed % 4 == 0 ? 250 : 20);
        PolygonCollider star{.points = {}};
        for (std::size_t i = 0; i < count; ++i) {
            const float angle = 6.2831F * static_cast<float>(i) / static_cast<float>(count);
            const auto reach = static_cast<float>(seed % 5 == 0 ? 9 : 5 + random.Below(5));
            star.points.push_back({reach * std::cos(angle), reach * std::sin(angle)});
        }
        if (seed % 3 == 1) { // a comb, which has many corners in line
            star.points = {{9, -9}, {-9, -9}};
            for (int x = -9; x < 9; ++x) {
                const auto y = static_cast<float>(random.Below(4));
                star.points.insert(star.points.end(), {{static_cast<float>(x), y}, {static_cast<float>(x + 1), y}});
            }
        }
        Simulation world;
        world.floor.Destroy();
        world.Make({}, star);
        REQUIRE(world.Errors() == "");
        for (int probe = 0; probe < 200; ++probe) {
            const float x = static_cast<float>(random.Below(2000)) / 100 - 10.003F;
            const float y = static_cast<float>(random.Below(2000)) / 100 - 10.007F;
            bool inside = false;
            for (std::size_t i = 0; i < star.points.size(); ++i) {
                const PhysicsVector a = star.points[i];
                const PhysicsVector b = star.points[(i + 1) % star.points.size()];
                inside = inside != ((a.y > y) != (b.y > y) && x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y));
            }
            REQUIRE(world.physics.Overlap({}, {x, y}).size() == (inside ? 1U : 0U));
        }
    }
}

TEST_CASE_FIXTURE(Simulation, "a bad polygon, chain or platform is an error that names the entity") {
    const Entity bad = Make({0, 5});
    bad.SetName("Bad");
    const auto polygon = [&](const std::vector<PhysicsVector>& points) {
        bad.SetComponent<PolygonCollider>({.points = points});
        const std::string error = Errors();
        bad.SetComponent<PolygonCollider>({});
        return error + Errors();
    };
    CHECK(
        polygon({}) ==
        R"(entity 1 ("Bad"): PolygonCollider: there must be from 3 to 256 points. For long ground, use a ChainCollider.)");
    CHECK(Mentions(polygon(std::vector<PhysicsVector>(257)), "3 to 256"));
    CHECK(Mentions(polygon({{0, 0}, {1, 1}, {2, 2}}), "go round an area"));
    CHECK(Mentions(polygon({{0, 0}, {0, 0}, {0, 0}}), "go round an area"));
    CHECK(Mentions(polygon({{0, 0}, {2, 2}, {2, 0}, {0, 1}}), "crosses another"));
    CHECK(Mentions(polygon({{0, 0}, {1, 0}, {0, std::numeric_limits<float>::quiet_NaN()}}), "must be numbers"));
    bad.AddComponent<ChainCollider>({.points = {{0, 0}, {0, 0.001F}}});
    CHECK(Mentions(Errors(), "ChainCollider: there must be 2 points"));
    bad.SetComponent<ChainCollider>({});
    bad.AddComponent<RigidBody>();
    CHECK(Mentions(Errors(), "cannot be dynamic"));
    BodyOf(bad).type = BodyType::Kinematic;
    bad.AddComponent<OneWayPlatform>({.direction = {}});
    CHECK(Mentions(Errors(), "OneWayPlatform: direction"));
}

TEST_CASE_FIXTURE(Simulation, "a chain is solid from its left, and a clockwise loop from outside") {
    Make({0, 5}, ChainCollider{.points = {{-2, 0}, {0, 0}, {0, 0}, {2, 0}}});
    Make({6, 5}, ChainCollider{.points = {{2, 0}, {-2, 0}}});
    Make({-6, 4}, ChainCollider{.points = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}}, .loop = true});
    const Entity held = Crate("held", 0, 7);
    const Entity dropped = Crate("dropped", 6, 7);
    const Entity outside = Crate("outside", -6, 7);
    const Tally& tally = held.AddScript<Tally>();
    Ticks(150);
    CHECK((IsNear(At(held).y, 5.5F) && IsNear(At(dropped).y, 0.5F) && IsNear(At(outside).y, 5.5F)));
    CHECK((tally.enters == 1 && tally.exits == 0 && tally.last.normal.y == 1));
    CHECK(IsNear(physics.RayCast({-9, 4}, {0, 4}).value_or(RayHit()).point.x, -7)); // the link that closes the loop
    CHECK(!physics.RayCast({1.5F, 4}, {1.5F, 6}));
}

TEST_CASE("nothing catches on the seams of a flat floor") {
    for (int trial = 0; trial < 36; ++trial) {
        CAPTURE(trial);
        Simulation world;
        const float way = trial % 2 == 0 ? 1 : -1;
        const float speed = trial / 2 % 2 == 0 ? 2 : 13;
        ChainCollider chain{.points = {}};
        for (int i = -30; i < 30; ++i) {
            const auto x = static_cast<float>(i);
            if (trial / 12 == 2) {
                chain.points.push_back({x, 0});
            } else if (trial / 12 == 1) { // they overlap, and move
                world.Make({x, 4.5F}, BoxCollider{.width = 1.3F}, RigidBody{.type = BodyType::Kinematic});
            } else {
                world.Make({x, 4.5F}, BoxCollider{});
            }
        }
        if (!chain.points.empty()) {
            world.Make({0, 5}, chain);
        }
        const Entity runner = world.Make({0, 6.5F}, RigidBody{.fixedRotation = true});
        switch (trial / 4 % 3) {
        case 0: runner.AddComponent<BoxCollider>({.width = 0.7F, .height = 0.9F, .friction = 0}); break;
        case 1: runner.AddComponent<CircleCollider>({.radius = 0.45F, .friction = 0}); break;
        default: runner.AddComponent<CapsuleCollider>({.width = 0.7F, .height = 0.9F, .friction = 0});
        }
        float slowest = speed;
        float hop = 0;
        for (int tick = 0; tick < 120; ++tick) {
            Simulation::BodyOf(runner).velocity.x = way * speed;
            world.Ticks(1);
            // Box2D 3 lets a body sink into a floor that is not static as it lands.
            slowest =
                trial / 12 != 1 || tick > 45 ? std::min(slowest, way * Simulation::BodyOf(runner).velocity.x) : speed;
            hop = tick > 45 ? std::max(hop, Simulation::BodyOf(runner).velocity.y) : 0;
        }
        CHECK(slowest > 0.95F * speed);
        CHECK(hop < 0.1F);
        CHECK(way * Simulation::At(runner).x > 1.8F * speed);
        CHECK(Simulation::IsNear(Simulation::At(runner).y, 5.45F));
    }
}

TEST_CASE("a box does not catch where a capsule's end meets its side") {
    for (int trial = 0; trial < 24; ++trial) {
        CAPTURE(trial);
        Simulation world;
        const float tilt = 0.01F * static_cast<float>(trial % 4);
        world.Make({6, -0.09F + 0.005F * static_cast<float>(trial >> 2) + tilt, tilt},
                   CapsuleCollider{.width = 2.2F, .height = 0.2F});
        const Entity runner = world.Make({3, 0.46F}, RigidBody{.fixedRotation = true},
                                         BoxCollider{.width = 0.7F, .height = 0.9F, .friction = 0});
        for (int tick = 0; tick < 120; ++tick) {
            Simulation::BodyOf(runner).velocity.x = 2;
            world.Ticks(1);
        }
        CHECK(Simulation::At(runner).x > 6.5F);
    }
}

TEST_CASE_FIXTURE(Simulation, "a character runs onto a slope with no hitch") {
    Make({0, 0}, ChainCollider{.points = {{0, 0}, {5, 1}, {10, 2.5F}}});
    const Entity runner =
        Make({-3, 0.46F}, RigidBody{.fixedRotation = true}, BoxCollider{.width = 0.7F, .height = 0.9F, .friction = 0});
    for (int tick = 0; tick < 100; ++tick) {
        const float before = At(runner).x;
        BodyOf(runner).velocity.x = 7;
        Ticks(1);
        CHECK(At(runner).x - before > 0.1F);
    }
}

TEST_CASE_FIXTURE(Simulation, "a box slides down a wall of tiles that it is pushed against, and stops at a real step") {
    for (int i = 0; i < 20; ++i) {
        Make({1, static_cast<float>(i) + 0.5F}, BoxCollider{});
    }
    Make({-9, 0}, BoxCollider{.height = 0.1F});
    const BoxCollider slippery{.friction = 0};
    const Entity faller = Make({-0.1F, 19}, RigidBody{.fixedRotation = true}, slippery);
    const Entity walker = Make({-12, 0.52F}, RigidBody{.fixedRotation = true}, slippery);
    for (int tick = 0; tick < 130; ++tick) {
        BodyOf(faller).velocity.x = BodyOf(walker).velocity.x = 3;
        Ticks(1);
    }
    CHECK((IsNear(At(faller).y, 0.5F) && IsNear(At(faller).x, 0) && IsNear(At(walker).x, -10)));
}

TEST_CASE_FIXTURE(Simulation, "a box that only just reaches a ledge lands on it") {
    Make({2, 5}, BoxCollider{});
    const Entity jumper =
        Make({0.993F, 6.04F}, RigidBody{.velocity = {4.7F, -12}, .fixedRotation = true}, BoxCollider{.friction = 0});
    Ticks(10);
    CHECK((IsNear(At(jumper).y, 6) && At(jumper).x > 1.5F));
}

TEST_CASE_FIXTURE(Simulation, "a fast box that meets a corner with its own does not pass through") {
    Make({0, 9}, BoxCollider{});
    const Entity dart =
        Make({-4, 13}, RigidBody{.velocity = {100, -100}, .gravityScale = 0, .fixedRotation = true}, BoxCollider{});
    const Tally& tally = dart.AddScript<Tally>();
    Ticks(4);
    CHECK(tally.enters == 1);
}

TEST_CASE("a one-way platform holds what lands on it, and lets the rest through unheard") {
    for (int shape = 0; shape < 4; ++shape) {
        CAPTURE(shape);
        Simulation world;
        const Entity platform = world.Make({0, 3}, BoxCollider{.width = 4, .height = 0.2F}, OneWayPlatform{});
        if (shape == 3) {
            platform.RemoveComponent<BoxCollider>();
            platform.AddComponent<ChainCollider>({.points = {{-2, 0.1F}, {2, 0.1F}}});
        }
        const Tally& tally = platform.AddScript<Tally>();
        const Entity jumper = world.Make({0, 0.52F}, RigidBody{.fixedRotation = true});
        shape == 0   ? void(jumper.AddComponent<BoxCollider>())
        : shape == 1 ? void(jumper.AddComponent<CircleCollider>())
                     : void(jumper.AddComponent<CapsuleCollider>({.width = 0.3F}));
        const auto launch = [&](Placement from, PhysicsVector velocity) {
            Simulation::At(jumper) = from;
            Simulation::BodyOf(jumper).velocity = velocity;
            world.Ticks(150);
            return Simulation::At(jumper).y;
        };
        for (const float speed : {6.5F, 7.0F, 7.5F}) { // its feet do not clear the top
            CHECK(Simulation::IsNear(launch({0, 0.52F}, {0, speed}), 0.5F));
        }
        CHECK(Simulation::IsNear(launch({-3, 3}, {3, 2}), 0.5F));
        CHECK(tally.enters == 0);
        CHECK(Simulation::IsNear(launch({0, 0.52F}, {0, 9}), 3.6F));
        CHECK((tally.enters == 1 && tally.exits == 0));
        for (const float speed : {3.0F, 9.0F, 14.0F, 90.0F}) {
            CHECK(Simulation::IsNear(launch({0, 6}, {0, -speed}), 3.6F));
        }
        platform.GetComponent<OneWayPlatform>().direction = {0, -1};
        world.Ticks(90);
        CHECK(Simulation::IsNear(Simulation::At(jumper).y, 0.5F));
        CHECK(tally.enters == tally.exits);
    }
}

TEST_CASE_FIXTURE(Simulation, "a one-way platform turns with its entity, and lifts what it rises under") {
    Make({5, 5, 1.5708F}, BoxCollider{.width = 4, .height = 0.2F}, OneWayPlatform{}); // it faces -x
    const Entity stopped = Make({3, 4}, RigidBody{.velocity = {3, 0}, .gravityScale = 0}, CircleCollider{});
    const Entity passed = Make({7, 6}, RigidBody{.velocity = {-3, 0}, .gravityScale = 0}, CircleCollider{});
    Make({-9, -1}, RigidBody{.type = BodyType::Kinematic, .velocity = {0, 2}},
         CapsuleCollider{.width = 4, .height = 0.2F}, OneWayPlatform{});
    const Entity rider = Crate("rider", -9, 0.52F);
    Ticks(120);
    CHECK((IsNear(At(stopped).x, 4.4F) && IsNear(At(passed).x, 1) && IsNear(At(rider).y, 3.6F)));
}
