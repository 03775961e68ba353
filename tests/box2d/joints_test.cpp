#include "physics_fixture.hpp"

#include <troupe/json.hpp>
#include <troupe/reflect.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

TEST_CASE_FIXTURE(Simulation, "a distance joint is a rod, a spring or a rope") {
    const Entity rod =
        Make({3, 20}, RigidBody{}, CircleCollider{}, DistanceJoint{.toWorld = true, .otherAnchor = {0, 20}});
    const Entity spring = Make({9, 18}, RigidBody{}, CircleCollider{},
                               DistanceJoint{.toWorld = true, .otherAnchor = {9, 20}, .spring = {0.5F, 1}});
    const Entity rope = Make({-9, 19}, RigidBody{}, CircleCollider{},
                             DistanceJoint{.toWorld = true, .otherAnchor = {-9, 20}, .limits = JointLimits{0, 4}});
    Ticks(30);
    CHECK(rod.GetComponent<DistanceJoint>().length == 3);
    CHECK((IsNear(std::hypot(At(rod).x, At(rod).y - 20), 3) && At(rod).y < 19));
    CHECK(IsNear(BodyOf(rope).velocity.y, -5));
    Ticks(300);
    CHECK((std::abs(At(spring).y - 17) < 0.08F && IsNear(At(rope).y, 16))); // gravity stretches it by g / (2 pi f)^2

    rope.GetComponent<DistanceJoint>().limits = JointLimits{0, 6}; // it is asleep
    Ticks(60);
    CHECK(IsNear(At(rope).y, 14));
}

TEST_CASE_FIXTURE(Simulation, "a revolute joint turns about its pin, within its limits or by its motor") {
    const Entity post = Make({0, 9, 1}, BoxCollider{});
    const Entity door = Make({2, 9}, RigidBody{}, BoxCollider{.width = 4, .height = 0.2F},
                             RevoluteJoint{.other = post, .anchor = {-2, 0}, .limits = JointLimits{-0.5F, 0.25F}});
    Ticks(120);
    CHECK((std::abs(At(door).angle + 0.5F) < 0.04F && IsNear(std::hypot(At(door).x, At(door).y - 9), 2)));
    auto& joint = door.GetComponent<RevoluteJoint>();
    CHECK(joint.angle == -1);
    joint.motor = JointMotor{2, 1};
    Ticks(60);
    CHECK(At(door).angle < -0.4F);
    door.GetComponent<RevoluteJoint>().motor = JointMotor{2, 1000};
    Ticks(60);
    CHECK(std::abs(At(door).angle - 0.25F) < 0.04F);
    door.GetComponent<RevoluteJoint>().limits.reset();
    Ticks(180);
    CHECK((IsNear(BodyOf(door).angularVelocity, 2) && std::abs(At(door).angle - 6.25F) < 0.1F));

    door.GetComponent<RevoluteJoint>().limits = JointLimits{-0.5F, 0.25F}; // they count from this turn
    Ticks(60);
    CHECK(std::abs(At(door).angle - 6.533F) < 0.04F);
}

TEST_CASE_FIXTURE(Simulation, "a prismatic joint slides along its axis") {
    const Entity rail = Make({0, 9, 1.5708F}, BoxCollider{});
    const Entity lift = Make({0, 9}, RigidBody{.torque = 50}, BoxCollider{},
                             PrismaticJoint{.other = rail, .axis = {3, 0}, .limits = JointLimits{-2, 1}});
    Ticks(90);
    CHECK((IsNear(At(lift).y, 7) && IsNear(At(lift).x, 0) && IsNear(At(lift).angle, 0)));
    lift.GetComponent<PrismaticJoint>().motor = JointMotor{.speed = 1};
    Ticks(60);
    CHECK(IsNear(At(lift).y, 8));
    Ticks(150);
    CHECK(IsNear(At(lift).y, 10));
}

TEST_CASE_FIXTURE(Simulation, "a weld holds, or bends on its spring") {
    const Entity stiff = Make({1, 9, 7}, RigidBody{}, BoxCollider{}, WeldJoint{.toWorld = true, .anchor = {-0.5F, 0}});
    const Entity soft =
        Make({5, 9}, RigidBody{}, BoxCollider{}, WeldJoint{.toWorld = true, .anchor = {-0.5F, 0}, .spring = {2, 1}});
    Ticks(120);
    CHECK((IsNear(At(stiff).x, 1) && IsNear(At(stiff).y, 9) && IsNear(At(stiff).angle, 7)));
    CHECK(IsNear(At(soft).angle, -0.19F));
}

TEST_CASE_FIXTURE(Simulation, "a car rides on its wheels' springs, and their motors drive it") {
    const Entity car = Make({0, 1.2F}, RigidBody{}, BoxCollider{.width = 3, .height = 0.4F});
    for (const float x : {-1.0F, 1.0F}) {
        Make({x, 0.5F}, RigidBody{}, CircleCollider{.friction = 3},
             WheelJoint{.other = car, .limits = JointLimits{-0.3F, 0.3F}, .motor = JointMotor{-4, 5}});
    }
    Ticks(180);
    CHECK((IsNear(BodyOf(car).velocity.x, 2) && At(car).y > 1.1F && At(car).y < 1.195F));
    scene.Each([](WheelJoint& wheel) { wheel.spring.frequency = 0; });
    Ticks(90);
    CHECK(IsNear(At(car).y, 0.9F));
}

TEST_CASE_FIXTURE(Simulation, "a motor joint keeps a place on another body as that turns, if it is strong enough") {
    const Entity arm = Make({0, 9}, RigidBody{.type = BodyType::Kinematic});
    const Entity hand = Make({2, 9}, RigidBody{}, BoxCollider{}, MotorJoint{.other = arm});
    Ticks(30);
    CHECK((IsNear(At(hand).x, 2) && IsNear(At(hand).y, 9)));
    At(arm).angle = 1.5708F;
    Ticks(120);
    CHECK((IsNear(At(hand).x, 0) && IsNear(At(hand).y, 11) && IsNear(At(hand).angle, 1.5708F)));
    hand.GetComponent<MotorJoint>().maxForce = 5;
    Ticks(180);
    CHECK(At(hand).y < 1);
}

TEST_CASE_FIXTURE(Simulation, "a mouse joint drags the point that it took hold of") {
    const Entity crate = Crate("crate", 0, 0.5F);
    Ticks(60);
    BodyOf(crate).angularDamping = 20;
    crate.AddComponent<MouseJoint>({.target = {0, At(crate).y + 0.4F}});
    Ticks(60);
    crate.GetComponent<MouseJoint>().target = {3, 5};
    Ticks(240);
    CHECK((IsNear(At(crate).x, 3) && IsNear(At(crate).y, 4.59F)));
    crate.RemoveComponent<MouseJoint>();
    Ticks(90);
    CHECK(At(crate).y < 1);
}

TEST_CASE_FIXTURE(Simulation, "a joint that bears too much breaks, once") {
    const Entity hook = Make({0, 9}, BoxCollider{});
    const Entity lamp =
        Make({0, 7}, RigidBody{.canSleep = false}, BoxCollider{}, DistanceJoint{.other = hook, .breakForce = 15});
    const Entity shelf =
        Make({5, 9}, RigidBody{}, BoxCollider{}, WeldJoint{.toWorld = true, .anchor = {-1, 0}, .breakTorque = 3});
    std::vector<JointBreak> breaks;
    const Subscription listening = scene.GetEvents().Subscribe<JointBreak>([&](EntityId id, const JointBreak& event) {
        CHECK(id == (breaks.empty() ? shelf : lamp).GetId());
        CHECK(!scene.GetEntity(id).HasAnyComponent<DistanceJoint, WeldJoint>());
        breaks.push_back(event);
    });
    Ticks(60);
    REQUIRE(breaks.size() == 1);
    CHECK((breaks[0].kind == JointKind::Weld && breaks[0].torque > 3 && !breaks[0].other && At(shelf).y < 6));
    CHECK(IsNear(At(lamp).y, 7));
    lamp.GetComponent<BoxCollider>().density = 2;
    Ticks(90);
    REQUIRE(breaks.size() == 2);
    CHECK((breaks[1].kind == JointKind::Distance && breaks[1].other == hook && breaks[1].force > 15 &&
           breaks[1].force < 25));
    CHECK(IsNear(At(lamp).y, 0.5F));
}

TEST_CASE("a jerk breaks a joint that would bear the weight") {
    for (const float limit : {300.0F, 2000.0F}) { // each jerk is of about 600 newtons
        Simulation world;
        const Entity struck =
            world.Make({0, 9}, RigidBody{}, BoxCollider{}, WeldJoint{.toWorld = true, .breakForce = limit});
        const Entity dropped = world.Make(
            {5, 20}, RigidBody{}, BoxCollider{},
            DistanceJoint{.toWorld = true, .otherAnchor = {5, 20}, .limits = JointLimits{0, 5}, .breakForce = limit});
        world.Ticks(10);
        Simulation::BodyOf(struck).impulse.x = 10;
        world.Ticks(80);
        CHECK(struck.HasComponent<WeldJoint>() == (limit > 600));
        CHECK(dropped.HasComponent<DistanceJoint>() == (limit > 600));
    }
}

TEST_CASE_FIXTURE(Simulation, "a hinge takes no notice of whole turns that are written to its body") {
    const Entity door =
        Make({0, 9}, RigidBody{}, BoxCollider{}, RevoluteJoint{.toWorld = true, .limits = JointLimits{-1, 1}});
    Ticks(1);
    At(door).angle = 6.1F;
    Ticks(60);
    CHECK(IsNear(At(door).angle, 6.1F));
}

TEST_CASE_FIXTURE(Simulation, "a joint ends with either entity, and rests while one is out of the simulation") {
    const Entity hook = Make({0, 9}, BoxCollider{});
    const Entity lamp = Make({0, 7}, RigidBody{}, BoxCollider{}, DistanceJoint{.other = hook});
    Ticks(60);
    SUBCASE("the other is destroyed") {
        hook.Destroy();
        Ticks(90);
        CHECK((!lamp.HasComponent<DistanceJoint>() && IsNear(At(lamp).y, 0.5F)));
    }
    SUBCASE("the other is destroyed while its own is disabled") {
        lamp.SetEnabled(false);
        Ticks(1);
        hook.Destroy();
        lamp.SetEnabled(true);
        Ticks(1);
        CHECK(!lamp.HasComponent<DistanceJoint>());
    }
    SUBCASE("the other is moved while its own sleeps") {
        At(hook).y = 12;
        Ticks(60);
        CHECK(std::abs(At(lamp).y - 10) < 0.1F);
    }
    SUBCASE("the other was destroyed before any step saw the joint") {
        const Entity brief = Make({}, BoxCollider{});
        lamp.AddComponent<WeldJoint>({.other = brief});
        brief.Destroy();
        Ticks(1);
        CHECK((!lamp.HasComponent<WeldJoint>() && lamp.HasComponent<DistanceJoint>()));
    }
    SUBCASE("its own is destroyed") {
        hook.AddComponent<RigidBody>({.gravityScale = 0, .linearDamping = 5});
        Ticks(1);
        lamp.Destroy();
        Ticks(90);
        CHECK(At(hook).y > 8.9F);
    }
    SUBCASE("the other is disabled for a while") {
        hook.SetEnabled(false);
        Ticks(20);
        CHECK(At(lamp).y < 6.6F);
        hook.SetEnabled(true);
        Ticks(60);
        CHECK(IsNear(At(lamp).y, 7));
    }
    SUBCASE("either body is made again") {
        hook.AddComponent<RigidBody>({.type = BodyType::Kinematic});
        BodyOf(lamp).fixedRotation = true;
        Ticks(60);
        CHECK(IsNear(At(lamp).y, 7));
    }
    CHECK(errors.empty());
}

TEST_CASE_FIXTURE(Simulation, "joined bodies collide only if they are asked to, or once the joint has gone") {
    const Entity block = Make({0, 5}, BoxCollider{});
    const Entity slider =
        Make({0, 7}, RigidBody{}, BoxCollider{},
             PrismaticJoint{.other = block, .axis = {0, 1}, .limits = JointLimits{-1.2F, 0}, .collide = true});
    Ticks(60);
    CHECK(IsNear(At(slider).y, 6));
    slider.GetComponent<PrismaticJoint>().collide = false;
    Ticks(90);
    CHECK(IsNear(At(slider).y, 5.8F));
    BodyOf(slider).gravityScale = 0;
    slider.RemoveComponent<PrismaticJoint>();
    Ticks(60);
    CHECK(At(slider).y > 5.97F);
}

TEST_CASE_FIXTURE(Simulation, "a bad joint is an error that names the entity, whose body plays on") {
    const Entity crate = Crate("Crate", 0, 50);
    Scene elsewhere;
    const auto errorOf = [&]<class Joint>(const Joint& joint) {
        crate.AddComponent<Joint>(joint);
        const float height = At(crate).y;
        std::string error = Errors();
        error += Errors();
        CHECK(At(crate).y < height);
        crate.RemoveComponent<Joint>();
        return error + Errors();
    };
    CHECK(
        errorOf(RevoluteJoint{.toWorld = true, .limits = JointLimits{1, 0}}) ==
        R"(entity 1 ("Crate"): RevoluteJoint: limits must be from -2.98 to 2.98 radians, with lower not above upper.)");
    CHECK(Mentions(errorOf(WeldJoint{}), "set either other or toWorld"));
    CHECK(Mentions(errorOf(WeldJoint{.other = floor, .toWorld = true}), "set either other or toWorld"));
    CHECK(Mentions(errorOf(WeldJoint{.other = crate}), "the same body"));
    CHECK(Mentions(errorOf(WeldJoint{.other = Make({})}), "other has no body"));
    CHECK(Mentions(errorOf(WeldJoint{.other = elsewhere.CreateEntity()}), "another scene"));
    CHECK(Mentions(errorOf(WeldJoint{.toWorld = true, .anchor = {5000, 0}}), "too far"));
    CHECK(Mentions(errorOf(PrismaticJoint{.toWorld = true, .axis = {}}), "axis"));
    CHECK(Mentions(errorOf(DistanceJoint{.toWorld = true, .length = 0}), "length"));
    CHECK(Mentions(errorOf(WheelJoint{.toWorld = true, .motor = JointMotor{.strength = -1}}), "strength"));
    CHECK(Mentions(errorOf(MotorJoint{.toWorld = true, .correction = 2}), "correction"));
    CHECK(Mentions(errorOf(MouseJoint{.spring = {}}), "frequency"));
    Make({}, WeldJoint{.toWorld = true}).SetParent(crate);
    CHECK(Mentions(Errors(), "neither end has a RigidBody"));
}

TEST_CASE_FIXTURE(Simulation, "every component comes through a level's file, and the catalog checks each") {
    TypeCatalog catalog;
    catalog.AddComponent<Placement>("Placement")
        .Field("x", &Placement::x)
        .Field("y", &Placement::y)
        .Field("angle", &Placement::angle);
    DescribeAllPhysics(catalog);
    const JointLimits limits{0.25F, 0.5F};
    const JointMotor motor{1, 2};
    const JointSpring spring{3, 0.5F};
    const PhysicsVector a{0.1F, 0.2F};
    const PhysicsVector b{0.3F, 4};
    Make({0, 9}, OneWayPlatform{b}, ChainCollider{{{-3, 0}, {0, 1}, {3, 0}}, true, a, 0.5F, 0.5F, 2, 3});
    const Entity all = Make({0, 5}, RigidBody{}, CapsuleCollider{1, 3, a, 2, 0.5F, 0.5F, true, 2, 3},
                            PolygonCollider{{{0, 0}, {2, 0}, {0, 2}}, a, 2, 0.5F, 0.5F, false, 2, 3},
                            MouseJoint{b, a, spring, 7, 1e8F});
    Make({1, 5}, RigidBody{}, CircleCollider{}, DistanceJoint{all, false, a, b, 2, spring, limits, true, 1e8F},
         RevoluteJoint{all, false, a, b, 0.5F, limits, motor, true, 1e8F, 1e7F});
    Make({2, 5}, RigidBody{}, CircleCollider{},
         PrismaticJoint{all, false, a, b, 0.5F, b, limits, motor, true, 1e8F, 1e7F},
         MotorJoint{floor, false, b, 0.5F, 5, 6, 0.5F, true, 1e8F, 1e7F});
    Make({3, 5}, RigidBody{}, CircleCollider{}, WeldJoint{all, false, a, b, 0.5F, spring, true, 1e8F, 1e7F},
         WheelJoint{all, false, a, b, b, spring, limits, motor, true, 1e8F, 1e7F});

    const auto saved = SceneToJson(scene, catalog).Value();
    Scene loaded;
    (void)SceneFromJson(loaded, catalog, saved.json, {}, {.strict = true}).Value();
    AddPhysics<Placement>(loaded, {.gravity = {0, -10}});
    for (int tick = 0; tick < 20; ++tick) {
        scene.Step();
        loaded.Step();
    }
    CHECK(errors.empty());
    CHECK(SceneToJson(loaded, catalog).Value().json == SceneToJson(scene, catalog).Value().json);
    CHECK_ERROR("3 to 256", catalog.Set(all, "PolygonCollider", DataValue::Object{{"points", DataValue::List{}}}));
    CHECK_ERROR("maxForce", catalog.Set(all, "MouseJoint", DataValue::Object{{"maxForce", -1}}));
}
