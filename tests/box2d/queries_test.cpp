#include "physics_fixture.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

TEST_CASE_FIXTURE(Simulation, "a ray lists each entity that it meets once, nearest first") {
    const Entity low = Make({0, 2}, BoxCollider{}, CircleCollider{.radius = 0.7F});
    const Entity high = Make({0, 6}, CapsuleCollider{.width = 1, .height = 2});
    const Entity zone = Zone("zone", 0, 4);
    const Entity ghost = Make({0, 8}, BoxCollider{.mask = 0}); // it collides with nothing, and rays still see it
    physics.Sync();
    const auto down = [&](float from, const RayFilter& filter) {
        std::vector<Entity> met;
        for (const RayHit& hit : physics.RayCastAll({0, from}, {0, -5}, filter)) {
            met.push_back(hit.entity);
        }
        return met;
    };
    CHECK(down(10, {}) == std::vector{ghost, high, low, floor});
    CHECK(down(10, {.sensors = true, .ignore = ghost}) == std::vector{high, zone, low, floor});
    CHECK(down(6.9F, {}) == std::vector{low, floor}); // it starts inside the capsule
    CHECK(IsNear(physics.RayCastAll({0, 5}, {0, -5}).at(0).point.y, 2.7F));
    CHECK(physics.RayCastAll({0, 5}, {0, 5}).empty());
}

TEST_CASE_FIXTURE(Simulation, "an overlap goes by true shapes") {
    const Entity ball = Make({0, 5}, CircleCollider{.radius = 1});
    const Entity diamond = Make({4, 5, 0.7854F}, BoxCollider{.width = 2, .height = 2, .category = 2});
    const Entity zone = Zone("zone", 2, 5);
    physics.Sync();
    CHECK(physics.Overlap({}, {0.7F, 5.7F}) == std::vector{ball});
    CHECK(physics.Overlap({}, {0.72F, 5.72F}).empty());
    CHECK(physics.Overlap({}, {5.4F, 5}) == std::vector{diamond});
    CHECK(physics.Overlap({.radius = 0.4F}, {5, 6}).empty());
    CHECK(physics.Overlap({.radius = 0.42F}, {5, 6}) == std::vector{diamond});
    CHECK(physics.Overlap({.width = 3, .height = 0.1F}, {2, 5}, {.sensors = true}) == std::vector{ball, diamond, zone});
    CHECK(physics.Overlap({.width = 3, .height = 0.1F}, {2, 5, 1.57F}).empty());
    CHECK(physics.Overlap({.width = 99, .height = 99}, {}, {.mask = 1, .ignore = floor}) == std::vector{ball});
    CHECK(physics.Overlap({.radius = -1}, {0, 5}).empty());
    CHECK(physics.Overlap({}, {0, std::numeric_limits<float>::quiet_NaN()}).empty());
    Scene other;
    CHECK_MISUSE("Overlap: the entity to ignore", physics.Overlap({}, {}, {.ignore = other.CreateEntity()}));
}

TEST_CASE_FIXTURE(Simulation, "a shape cast finds where a probe would stop") {
    const Entity post = Make({5, 3}, CircleCollider{.radius = 1});
    const Entity line = Make({-9, 5}, ChainCollider{});
    physics.Sync();
    const auto cast = [&](Probe probe, PhysicsPose from, PhysicsVector to) {
        return physics.ShapeCast(probe, from, to).value_or(RayHit());
    };
    const RayHit flat = cast({1, 1}, {0, 4.5F}, {0, -3.5F});
    CHECK((flat.entity == floor && IsNear(flat.fraction, 0.5F) && flat.normal == PhysicsVector{0, 1} &&
           IsNear(flat.point.y, 0)));
    CHECK(IsNear(cast({1, 1}, {0, 1, 0.7854F}, {0, 0}).fraction, 0.293F));
    const RayHit glance = cast({.radius = 1}, {0, 4}, {10, 4});
    CHECK((glance.entity == post && IsNear(glance.fraction * 10, 3.268F) && IsNear(glance.normal.y, 0.5F) &&
           IsNear(glance.point.y, 3.5F)));
    CHECK(!cast({.radius = 1}, {0, 5.01F}, {10, 5.01F}).entity);
    CHECK(cast({.height = 1, .radius = 0.1F}, {-9, 9}, {-9, 3}).entity == line);
    CHECK(!cast({.height = 1, .radius = 0.1F}, {-9, 3}, {-9, 9}).entity);

    const PhysicsPose sunk{0, 0.499F};
    const RayHit pressed = cast({1, 1}, sunk, {0, 0});
    CHECK((pressed.entity == floor && pressed.fraction == 0 && pressed.normal.y == 1));
    CHECK(!cast({1, 1}, sunk, {0, 2}).entity);
    CHECK(!cast({1, 1}, sunk, {2, sunk.y}).entity);
    CHECK(!cast({1, 1}, sunk, {0, -std::numeric_limits<float>::infinity()}).entity);
}

TEST_CASE("a cast of a point finds what a ray does") {
    for (std::uint64_t seed = 0; seed < Seeds(5); ++seed) {
        Random random(seed);
        const auto any = [&random] { return static_cast<float>(random.Below(2000)) / 100 - 10; };
        Simulation world;
        for (int i = 0; i < 4; ++i) {
            world.Make({any(), any(), any()}, BoxCollider{.width = 3});
            world.Make({any(), any(), any()}, CircleCollider{.offset = {1, 0}});
            world.Make({any(), any(), any()}, PolygonCollider{});
            world.Make({any(), any(), any()}, ChainCollider{.points = {{-2, 0}, {0, 1}, {2, 0}}});
        }
        world.physics.Sync();
        for (int i = 0; i < 100; ++i) {
            const PhysicsVector from{any(), 20};
            const PhysicsVector to{any(), any()};
            const RayHit ray = world.physics.RayCast(from, to).value_or(RayHit());
            const RayHit cast = world.physics.ShapeCast({}, {from.x, from.y}, to).value_or(RayHit());
            REQUIRE(ray.entity == cast.entity);
            CHECK((std::abs(ray.fraction - cast.fraction) < 1e-3F && Simulation::IsNear(ray.normal.x, cast.normal.x)));
        }
    }
}

TEST_CASE_FIXTURE(Simulation, "outlines follow the components, with no step") {
    floor.Destroy();
    const Entity box = Make({5, 5, 1.5708F}, BoxCollider{.width = 4, .height = 2}, OneWayPlatform{});
    Make({}, CircleCollider{.radius = 2, .offset = {1, 0}, .sensor = true});
    Make({}, CapsuleCollider{.width = 2, .height = 6});
    Make({1, 1}, PolygonCollider{.offset = {1, 0}});
    Make({}, ChainCollider{});
    Make({0, 3}, DistanceJoint{.other = box, .anchor = {1, 0}, .otherAnchor = {1, 0}});
    Make({}, BoxCollider{.width = -1}, RevoluteJoint{.breakForce = -1});
    Make({}, BoxCollider{}).SetEnabled(false);

    const std::vector<Outline> all = physics.GetOutlines();
    REQUIRE(all.size() == 6);
    CHECK((all[0].entity == box && all[0].kind == OutlineKind::OneWay && all[0].closed && all[0].points.size() == 4));
    CHECK((IsNear(all[0].points[0].x, 6) && IsNear(all[0].points[0].y, 3)));
    CHECK(all[1].kind == OutlineKind::Sensor);
    for (const Outline& round : {all[1], all[2]}) {
        PhysicsVector last = round.points.back();
        float length = 0;
        for (const PhysicsVector point : round.points) {
            const float fromCore = round.kind == OutlineKind::Sensor ? std::hypot(point.x - 1, point.y) / 2
                                                                     : std::hypot(point.x, std::abs(point.y) - 2);
            CHECK(IsNear(fromCore, 1));
            length += std::hypot(point.x - last.x, point.y - last.y);
            last = point;
        }
        CHECK(IsNear(length, round.kind == OutlineKind::Sensor ? 12.55F : 14.27F));
    }
    CHECK((all[3].kind == OutlineKind::Solid && all[3].points[2] == PhysicsVector{2, 1.5F}));
    CHECK((!all[4].closed && all[4].points.size() == 2));
    REQUIRE((all[5].kind == OutlineKind::Joint && all[5].points.size() == 4));
    CHECK((all[5].points[1] == PhysicsVector{1, 3} && IsNear(all[5].points[2].y, 6) && all[5].points[3].x == 5));
}
