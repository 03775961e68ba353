#include "physics_fixture.hpp"

#include <troupe/reflect.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

constexpr float NotANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float Endless = std::numeric_limits<float>::infinity();

struct Pixels {
    int x = 0, y = 0;
};

} // namespace

TEST_CASE_FIXTURE(Simulation, "a dynamic body falls and lands, a kinematic one keeps its course, a static one stays") {
    const Entity crate = Crate("crate", 0, 3);
    const Entity lift = Crate("lift", 5, 3);
    const Entity rock = Crate("rock", -5, 3);
    BodyOf(lift) = {.type = BodyType::Kinematic, .velocity = {1, 0}, .angularVelocity = 0.5F, .impulse = {9, 9}};
    BodyOf(rock) = {.type = BodyType::Static, .velocity = {1, 0}};
    Ticks(30);
    CHECK(IsNear(BodyOf(crate).velocity.y, -5));
    Ticks(90);
    CHECK(IsNear(At(crate).y, 0.5F));
    CHECK((IsNear(At(lift).x, 7) && At(lift).y == 3 && IsNear(At(lift).angle, 1)));
    CHECK((At(rock).x == -5 && At(rock).y == 3));
    CHECK(errors.empty());
}

TEST_CASE_FIXTURE(Simulation, "only fixed ticks move bodies") {
    const Entity crate = Crate("crate", 0, 3);
    scene.Update(0.001F);
    scene.RunPhase(Phase::FixedUpdate, 0);
    scene.RunPhase(Phase::FixedUpdate, 1e-40F);
    scene.SetPaused(true);
    scene.Update(1);
    CHECK(At(crate).y == 3);
    scene.Step();
    CHECK(At(crate).y < 3);
}

TEST_CASE_FIXTURE(Simulation, "forces and impulses act once, in proportion to mass") {
    physics.SetGravity({0, 0}).Value();
    const Entity crate = Crate("crate", 0, 3);
    crate.GetComponent<BoxCollider>() = {.offset = {1, 0}, .density = 2};
    crate.AddComponent<CircleCollider>({.radius = 2, .sensor = true});
    BodyOf(crate) = {.force = {120, 0}, .impulse = {0, 4}, .torque = 20, .angularImpulse = 1};
    Ticks(2);
    CHECK((IsNear(BodyOf(crate).velocity.x, 1) && IsNear(BodyOf(crate).velocity.y, 2)));
    CHECK(IsNear(BodyOf(crate).angularVelocity, 4));
    CHECK((BodyOf(crate).force == PhysicsVector{} && BodyOf(crate).angularImpulse == 0));

    BodyOf(crate).fixedRotation = true;
    BodyOf(crate).linearDamping = 1000;
    Ticks(3);
    CHECK((BodyOf(crate).angularVelocity == 0 && IsNear(BodyOf(crate).velocity.y, 0)));
}

TEST_CASE_FIXTURE(Simulation, "a body with no solid collider still falls") {
    const Entity ghost = Crate("ghost", 0, 1);
    ghost.GetComponent<BoxCollider>().sensor = true;
    Ticks(60);
    CHECK(At(ghost).y < -3);
}

TEST_CASE_FIXTURE(Simulation, "fields written in place take effect, even on a sleeping body") {
    const Entity crate = Crate("crate", 0, 0.5F);
    Ticks(90);
    SUBCASE("velocity") {
        BodyOf(crate).velocity.y = 5;
        Ticks(10);
        CHECK(At(crate).y > 1);
    }
    SUBCASE("gravity") {
        physics.SetGravity({0, 10}).Value();
        Ticks(30);
        CHECK(At(crate).y > 1);
    }
    SUBCASE("gravity scale") {
        BodyOf(crate).gravityScale = -1;
        Ticks(30);
        CHECK(At(crate).y > 1);
    }
    SUBCASE("size") {
        crate.GetComponent<BoxCollider>().height = 1.5F;
        Ticks(60);
        CHECK(IsNear(At(crate).y, 0.75F));
    }
    SUBCASE("shape") {
        crate.RemoveComponent<BoxCollider>();
        crate.AddComponent<CircleCollider>(0.25F);
        Ticks(60);
        CHECK(IsNear(At(crate).y, 0.25F));
    }
    SUBCASE("the floor's filter") {
        floor.GetComponent<BoxCollider>().mask = 2;
        Ticks(60);
        CHECK(At(crate).y < -2);
    }
    SUBCASE("the floor's type") {
        floor.AddComponent<RigidBody>();
        Ticks(60);
        CHECK(At(crate).y < -2);
    }
}

TEST_CASE_FIXTURE(Simulation, "physics follows a teleport through the transform") {
    struct Warp : ScriptableEntity {
        void OnUpdate(Placement& placement) {
            placement = {8, 5, 0};
            GetEntity().RemoveScript<Warp>();
        }
    };
    const Entity crate = Crate("crate", 0, 0.5F);
    Ticks(90);
    crate.AddScript<Warp>();
    Ticks(2);
    CHECK((At(crate).x == 8 && IsNear(At(crate).y, 5)));
    Ticks(150);
    CHECK(IsNear(At(crate).y, 0.5F));

    At(floor).y = -2.5F;
    Ticks(90);
    CHECK(IsNear(At(crate).y, -1.5F));
}

TEST_CASE_FIXTURE(Simulation, "a disabled body leaves the simulation, and comes back as it was") {
    const Entity parent = scene.CreateEntity();
    const Entity crate = Crate("crate", 0, 0.5F);
    const Entity flier = Crate("flier", 5, 50);
    floor.SetParent(parent);
    Ticks(60);
    const float height = At(flier).y;
    parent.SetEnabled(false);
    flier.SetEnabled(false);
    Ticks(60);
    CHECK((At(crate).y < -2 && At(flier).y == height));
    flier.SetEnabled(true);
    Ticks(6);
    CHECK(IsNear(BodyOf(flier).velocity.y, -11));
}

TEST_CASE("an adapter's rounding is not taken for a teleport") {
    Scene scene;
    AddPhysics<Pixels>(
        scene, [](const Pixels& p) { return PhysicsPose{static_cast<float>(p.x) / 10, static_cast<float>(p.y) / 10}; },
        [](Pixels& p, const PhysicsPose& pose) {
            p = {static_cast<int>(std::lround(pose.x * 10)), static_cast<int>(std::lround(pose.y * 10))};
        },
        {.gravity = {}});
    const Entity snail = scene.CreateEntity();
    snail.AddComponent<Pixels>();
    snail.AddComponent<RigidBody>({.velocity = {0.5F, 0}});
    for (int tick = 0; tick < 60; ++tick) {
        snail.GetComponent<Pixels>().y = tick;
        scene.Step();
    }
    CHECK((snail.GetComponent<Pixels>().x == 5 && snail.GetComponent<Pixels>().y == 59));
}

TEST_CASE_FIXTURE(Simulation, "a collider of size zero or NaN is one error that names the entity") {
    const Entity crate = Crate("Crate", 0, 3);
    for (const float size : {0.0F, -1.0F, 1e-20F, 1e20F, NotANumber, Endless}) {
        const float height = At(crate).y;
        crate.GetComponent<BoxCollider>().width = size;
        Ticks(3);
        CHECK(std::exchange(errors, {}) ==
              std::vector<std::string>{
                  R"(entity 1 ("Crate"): BoxCollider: width and height must be from 0.01 to 10,000 metres.)"});
        CHECK(At(crate).y == height);
        crate.GetComponent<BoxCollider>().width = 1;
        Ticks(1);
        CHECK(At(crate).y < height);
    }
}

TEST_CASE_FIXTURE(Simulation, "every other bad value is an error too") {
    const Entity crate = Crate("Crate", 0, 3);
    CircleCollider& circle = crate.AddComponent<CircleCollider>();
    scene.SetAutoCompact(false);
    RigidBody& body = BodyOf(crate);
    for (float* field : {&At(crate).x, &At(crate).angle, &circle.radius, &circle.offset.y, &circle.density,
                         &circle.friction, &circle.restitution, &body.velocity.x, &body.angularVelocity,
                         &body.gravityScale, &body.linearDamping, &body.angularDamping, &body.force.y, &body.torque}) {
        const float good = std::exchange(*field, NotANumber);
        Ticks(2);
        CHECK(std::exchange(errors, {}).size() == 1);
        *field = good;
        Ticks(1);
    }
    crate.RemoveComponent<Placement>();
    Ticks(2);
    REQUIRE(errors.size() == 1);
    CHECK(Mentions(errors[0], "(\"Crate\"): transform: there is none"));
}

TEST_CASE("the error handler may destroy the entity") {
    Scene scene;
    AddPhysics<Position>(scene, {.onError = [](Entity entity, const DataError&) { entity.Destroy(); }});
    scene.CreateEntity().AddComponent<RigidBody>();
    scene.CreateEntity().AddComponent<BoxCollider>();
    scene.Step();
    CHECK(scene.GetRegistry().Size() == 0);
}

TEST_CASE_FIXTURE(Simulation, "bad settings are refused") {
    CHECK_ERROR("gravity: x and y must be", physics.SetGravity({NotANumber, 0}));
    CHECK(physics.GetGravity() == PhysicsVector{0, -10});
    CHECK_MISUSE("Physics", AddPhysics<Placement>(scene));
    Scene other;
    CHECK_MISUSE("gravity", AddPhysics<Placement>(other, {.gravity = {0, Endless}}));
    CHECK_MISUSE("iterations", AddPhysics<Placement>(other, {.velocityIterations = 0}));
    other.Step();
    CHECK(other.GetRegistry().TryGetResource<Physics>() == nullptr);
}

TEST_CASE("no mixture of extreme values aborts, or makes a transform NaN") {
    for (std::uint64_t seed = 0; seed < Seeds(5); ++seed) {
        Random random(seed);
        const auto pick = [&](std::initializer_list<float> values) {
            return values.begin()[random.Below(values.size())];
        };
        const auto size = [&] { return pick({0.01F, 0.02F, 1, 1, 30, 5000, 10000}); };
        const auto push = [&] { return pick({0, 0, 0, 3, -1e5F, 3e38F, -3e38F}); };
        const float origin = pick({0, 0, 5000, 999000});
        const auto vary = [&](auto& collider, float breadth) {
            collider.offset = {breadth * pick({0, 0, 1, -100, 100}), breadth * pick({0, 0, 100})};
            collider.density = pick({0.001F, 1, 1e6F});
            collider.friction = pick({0, 0.3F, 1000});
            collider.restitution = pick({0, 1});
            collider.sensor = random.OneIn(6);
        };
        Simulation world;
        std::vector<Entity> crates(8);
        for (int round = 0; round < 80; ++round) {
            Entity& crate = crates[random.Below(crates.size())];
            crate.Destroy();
            crate = world.Crate("", origin + pick({0, 0.01F, 1, -20}), pick({0, 0.5F, 3}));
            Simulation::At(crate).angle = pick({0, 1, 1e9F});
            BoxCollider& box = crate.GetComponent<BoxCollider>() = {size(), size()};
            vary(box, std::min(box.width, box.height));
            if (random.OneIn(2)) {
                CircleCollider& circle = crate.AddComponent<CircleCollider>(size() / 2);
                vary(circle, circle.radius * 2);
            }
            Simulation::BodyOf(crate) = {.type = random.OneIn(4) ? BodyType::Kinematic : BodyType::Dynamic,
                                         .velocity = {push(), push()},
                                         .angularVelocity = push(),
                                         .gravityScale = pick({1, -1000}),
                                         .bullet = random.OneIn(3),
                                         .impulse = {push(), push()},
                                         .torque = push()};
            world.scene.RunPhase(Phase::FixedUpdate, pick({0.016F, 0.016F, 0.016F, 1e-6F, 1e30F}));
            (void)world.physics.RayCast({origin, push()}, {pick({0, 1e6F}), 0});
        }
        bool finite = true;
        world.scene.Each([&](const Placement& p) { finite = finite && std::isfinite(p.x + p.y + p.angle); });
        CHECK_MESSAGE(finite, seed);
    }
}

TEST_CASE_FIXTURE(Simulation, "a ray finds the nearest collider that its filter admits") {
    const Entity crate = Crate("crate", 0, 2);
    const Entity zone = Zone("zone", 0, 4);
    crate.GetComponent<BoxCollider>().category = 2;
    physics.Sync();
    const auto down = [&](const RayFilter& filter) {
        return physics.RayCast({0, 10}, {0, -10}, filter).value_or(RayHit{});
    };
    const RayHit hit = down({});
    CHECK((hit.entity == crate && IsNear(hit.point.y, 2.5F) && hit.normal.y == 1 && IsNear(hit.fraction, 0.375F)));
    CHECK(down({.sensors = true}).entity == zone);
    CHECK(down({.mask = 1}).entity == floor);
    CHECK(down({.ignore = crate}).entity == floor);
    CHECK(physics.RayCast({0, 2}, {0, -1}).value().entity == floor);
    CHECK(!physics.RayCast({0, 10}, {0, 5}));
    CHECK(!physics.RayCast({0, 2}, {0, 2}));
    CHECK(!physics.RayCast({0, NotANumber}, {0, -Endless}));
    crate.Destroy();
    CHECK(down({}).entity == floor);
    floor.SetEnabled(false);
    CHECK(!down({}).entity);
}

TEST_CASE("the same entities give the same run, however their pools are arranged") {
    const auto run = [](bool shuffle) {
        Simulation world;
        for (int i = 1; i <= 20; ++i) {
            const auto height = static_cast<float>(i);
            world.Crate("", std::sin(height), height);
        }
        if (shuffle) {
            world.scene.Each([n = 0.0F](RigidBody& body) mutable { body.torque = --n; });
            world.scene.GetRegistry().Sort<RigidBody>(
                [](const RigidBody& a, const RigidBody& b) { return a.torque < b.torque; });
            world.scene.Each([](RigidBody& body) { body.torque = 0; });
        }
        std::vector<float> trace;
        const Subscription listener = world.scene.GetEvents().Subscribe<CollisionEnter>(
            [&](const CollisionEnter& event) { trace.push_back(Simulation::At(event.other).x); });
        world.Ticks(150);
        return trace;
    };
    const std::vector<float> first = run(false);
    CHECK(first.size() > 40);
    CHECK(first == run(true));
}

TEST_CASE_FIXTURE(Simulation, "the catalog checks, edits and copies bodies") {
    TypeCatalog catalog;
    catalog.AddComponent<Placement>("Placement");
    DescribePhysics(catalog);
    const Entity crate = Crate("crate", 0, 9);
    CHECK_ERROR("width and height must be", catalog.Set(crate, "BoxCollider", DataValue::Object{{"width", 0}}));
    CHECK_ERROR("radius must be", catalog.Add(crate, "CircleCollider", DataValue::Object{{"radius", -1}}));
    CHECK_ERROR("linearDamping", catalog.Set(crate, "RigidBody", DataValue::Object{{"linearDamping", -1}}));
    Ticks(20);

    Scene copy;
    CHECK(CopyScene(scene, copy, catalog).skipped.empty());
    AddPhysics<Placement>(copy, {.gravity = {0, -10}});
    copy.Step();
    Ticks(1);
    CHECK(At(copy.FindEntityByName("crate")).y == At(crate).y);

    catalog.Set(crate, "RigidBody", DataValue::Object{{"type", "Static"}}).Value();
    Ticks(5);
    CHECK(At(copy.FindEntityByName("crate")).y == At(crate).y);
}

TEST_CASE_FIXTURE(Simulation, "a slow body keeps moving if it is kinematic or cannot sleep") {
    const Entity wheel = Crate("wheel", -5, 5);
    const Entity asteroid = Crate("asteroid", 0, 5);
    const Entity sleeper = Crate("sleeper", 5, 5);
    BodyOf(wheel) = {.type = BodyType::Kinematic, .angularVelocity = 0.03F};
    BodyOf(sleeper) = {.angularVelocity = 0.03F, .gravityScale = 0};
    BodyOf(asteroid) = {.angularVelocity = 0.03F, .gravityScale = 0, .canSleep = false};
    Ticks(600);
    CHECK(IsNear(At(wheel).angle, 0.3F));
    CHECK(IsNear(At(asteroid).angle, 0.3F));
    CHECK(BodyOf(sleeper).angularVelocity == 0);
}

TEST_CASE_FIXTURE(Simulation, "a ray that ignores an entity of another scene is misuse") {
    physics.Sync();
    Scene other;
    RayFilter filter{.ignore = other.CreateEntity()};
    REQUIRE(filter.ignore == floor.GetId());
    CHECK_MISUSE("the entity to ignore is in another scene", physics.RayCast({0, 1}, {0, -1}, filter));
    filter.ignore = floor.GetId();
    CHECK(!physics.RayCast({0, 1}, {0, -1}, filter));
    filter.ignore = {};
    CHECK(physics.RayCast({0, 1}, {0, -1}, filter));
}

TEST_CASE_FIXTURE(Simulation, "the entity that a ray ignores serves as an EntityId, in a catalog too") {
    constexpr RayFilter none{.ignore = EntityId()};
    static_assert(!none.ignore);
    RayFilter& filter = floor.AddComponent<RayFilter>({.ignore = floor});
    const EntityId& id = filter.ignore;
    CHECK((floor == filter.ignore && scene.GetEntity(filter.ignore) == floor && DataValue(filter.ignore) == id));
    CHECK((id ? filter.ignore : EntityId()) == id);

    TypeCatalog catalog;
    catalog.AddComponent<RayFilter>("RayFilter").Field("ignore", &RayFilter::ignore);
    Scene other;
    other.CreateEntity();
    Physics& otherPhysics = AddPhysics<Placement>(other);
    const Entity copy = CopyEntity(floor, other, catalog).roots.at(0);
    CHECK(copy.GetComponent<RayFilter>().ignore == copy.GetId());
    CHECK(!otherPhysics.RayCast({0, 1}, {0, -1}, copy.GetComponent<RayFilter>()));
}

TEST_CASE_FIXTURE(Simulation, "removing the resource ends the simulation, and physics can be added again") {
    const Entity faller = Crate("faller", 5, 100);
    Crate("lander", 0, 0.5F);
    Subscription remover;
    SUBCASE("between frames") {
        scene.RemoveResource<Physics>();
    }
    SUBCASE("during a step") {
        remover = scene.GetEvents().Subscribe<CollisionEnter>(
            [&](const CollisionEnter&) { scene.RemoveResource<Physics>(); });
    }
    Ticks(3);
    REQUIRE(scene.TryGetResource<Physics>() == nullptr);
    const float height = At(faller).y;
    Ticks(3);
    CHECK(At(faller).y == height);

    remover.Cancel();
    BodyOf(faller).velocity = {};
    AddPhysics<Placement>(scene, {.gravity = {0, -10}});
    Ticks(30);
    CHECK(IsNear(BodyOf(faller).velocity.y, -5));
}

TEST_CASE("a stack stands while its bottom crate, or the floor, is edited in each tick") {
    for (int edit = 0; edit < 6; ++edit) {
        CAPTURE(edit);
        Simulation world;
        std::vector<Entity> crates;
        for (int i = 0; i < 8; ++i) {
            crates.push_back(world.Crate("", 0, 0.515F + 1.015F * static_cast<float>(i)));
            Simulation::BodyOf(crates.back()).canSleep = false;
        }
        world.Ticks(120);
        const Placement before = Simulation::At(crates[7]);
        for (int tick = 0; tick < 300; ++tick) {
            const float nudge = tick % 2 == 0 ? 0.001F : 0;
            auto& box = crates[0].GetComponent<BoxCollider>();
            switch (edit) {
            case 0: box.friction = 0.3F + nudge; break;
            case 1: box.density = 1 + nudge; break;
            case 2: box.width = 1 + nudge; break;
            case 3: box.mask = tick % 2 == 0 ? 1 : 3; break;
            case 4: crates[0].SetComponent<CircleCollider>({.radius = 1 + nudge, .sensor = true}); break;
            default: world.floor.GetComponent<BoxCollider>().width = 40 + nudge;
            }
            world.Ticks(1);
        }
        CHECK(std::abs(Simulation::At(crates[7]).y - before.y) < 0.1F);
        CHECK(std::abs(Simulation::At(crates[7]).x - before.x) < 0.4F);
    }
}

TEST_CASE_FIXTURE(Simulation, "a new friction acts on a contact that there is") {
    const Entity crate = Crate("crate", -15, 0.51F);
    crate.GetComponent<BoxCollider>().friction = 0;
    BodyOf(crate).velocity.x = 3;
    Ticks(30);
    CHECK(IsNear(BodyOf(crate).velocity.x, 3));
    crate.GetComponent<BoxCollider>().friction = 1;
    Ticks(60);
    CHECK(IsNear(BodyOf(crate).velocity.x, 0));
}

TEST_CASE("a slow ball bounces only above the threshold") {
    for (const float threshold : {1.0F, 0.1F}) {
        Simulation world({.restitutionThreshold = threshold});
        const Entity ball = world.Make({0, 0.6F}, RigidBody{.velocity = {0, -0.9F}, .gravityScale = 0},
                                       CircleCollider{.restitution = 1});
        world.Ticks(30);
        CHECK(Simulation::IsNear(Simulation::BodyOf(ball).velocity.y, threshold < 0.9F ? 0.9F : 0));
    }
    Scene scene;
    CHECK_MISUSE("restitutionThreshold", AddPhysics<Placement>(scene, {.restitutionThreshold = NotANumber}));
    CHECK_MISUSE("subSteps", AddPhysics<Placement>(scene, {.subSteps = 0}));
}

TEST_CASE_FIXTURE(Simulation, "a body spins no faster than the manual says, and its angle counts whole turns") {
    const Entity top = Make({0, 9}, RigidBody{.angularVelocity = 200, .gravityScale = 0}, CircleCollider{});
    Ticks(60);
    const float spin = BodyOf(top).angularVelocity;
    CHECK((std::abs(spin - 94.2F) < 0.1F || std::abs(spin - 47.1F) < 0.1F));
    CHECK(std::abs(At(top).angle - spin) < 1);
}

TEST_CASE("a tick reads only the transforms of bodies, and writes only those that are awake") {
    Scene scene;
    int reads = 0;
    int writes = 0;
    AddPhysics<Placement>(
        scene, [&reads](const Placement& at) { return ++reads, PhysicsPose{at.x, at.y}; },
        [&writes](Placement& at, const PhysicsPose& pose) { ++writes, at = {pose.x, pose.y}; }, {.gravity = {}});
    std::vector<EntityId> crowd(5000);
    scene.GetRegistry().Create(crowd, Placement{});
    std::vector<EntityId> sleepers(9);
    scene.GetRegistry().Create(sleepers, Placement{}, RigidBody{});
    const Entity mover = scene.CreateEntity();
    mover.AddComponent<Placement>();
    mover.AddComponent<RigidBody>({.velocity = {1, 0}});
    for (int tick = 0; tick < 40; ++tick) {
        reads = writes = 0;
        scene.Step();
    }
    CHECK(writes == 1);
    CHECK(reads == 10 + writes);
}

TEST_CASE_FIXTURE(Simulation, "a value that is written back to what it was before the step is a change") {
    const Entity crate = Crate("crate", 0, 9);
    for (int tick = 0; tick < 30; ++tick) {
        BodyOf(crate) = {.impulse = {0, 1}};
        Ticks(1);
        CHECK(IsNear(BodyOf(crate).velocity.y, 1 - 10.0F / 60));
    }
}

TEST_CASE_FIXTURE(Simulation, "an interpolated pose moves evenly between ticks, and not across a teleport") {
    const Entity lift = Make({0, 5}, RigidBody{.type = BodyType::Kinematic, .velocity = {6, 0}, .angularVelocity = 6});
    scene.Update(0.05F);
    PhysicsPose last = physics.GetInterpolatedPose(lift).value();
    for (int frame = 0; frame < 40; ++frame) {
        scene.Update(0.007F);
        const PhysicsPose now = physics.GetInterpolatedPose(lift).value();
        CHECK(std::abs(now.x - last.x - 0.042F) < 0.001F);
        CHECK(std::abs(now.angle - last.angle - 0.042F) < 0.001F);
        last = now;
    }
    At(lift).angle = 2; // as aiming does, which leaves the position smooth
    CHECK(physics.GetInterpolatedPose(lift) == PhysicsPose{last.x, last.y, 2});
    At(lift).x = 30;
    CHECK(physics.GetInterpolatedPose(lift).value().x == 30);
    Ticks(1);
    CHECK(physics.GetInterpolatedPose(lift).value().x >= 30);
    CHECK(physics.GetInterpolatedPose(floor) == PhysicsPose{0, -0.5F});
    CHECK(!physics.GetInterpolatedPose(scene.CreateEntity()));
    CHECK(!physics.GetPose(Entity()));
    Scene other;
    CHECK_MISUSE("another scene", physics.GetPose(other.CreateEntity()));
}
