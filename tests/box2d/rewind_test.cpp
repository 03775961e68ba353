#include "rewind_fixture.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// With and without `exactRewind`, by snapshot and by file.
template <class Test>
void InEveryWay(const Test& run) {
    for (const bool exact : {false, true}) {
        for (const bool byFile : {false, true}) {
            CAPTURE(exact);
            CAPTURE(byFile);
            Yard yard(exact);
            run(yard, byFile);
        }
    }
}

/// Gives the first `key` in a saved game's physics that follows `after` another value, where it had a plain one.
std::string Edited(std::string json, const std::string& after, const std::string& key, const std::string& value) {
    const std::size_t found = json.find('"' + key + "\": ", json.find('"' + after + '"', json.find("\"physics\"")));
    REQUIRE(found != std::string::npos);
    const std::size_t begin = found + key.size() + 4;
    return json.replace(begin, json.find_first_of(",}\n", begin) - begin, value);
}

/// It has impulses, which Box2D 3 would not have saved.
std::string Sample() {
    std::ostringstream text;
    text << std::ifstream(TROUPE_TEST_SAMPLES "/game1.json").rdbuf();
    return text.str();
}

} // namespace

TEST_CASE("after going back, no enter is repeated, and a script hears the exit") {
    InEveryWay([](Yard& yard, bool byFile) {
        const Entity crate = yard.Crate(0, 0.6F);
        yard.Ticks(60); // by default it is now asleep
        REQUIRE(yard.heard.text == "1+0 ");
        const Moment resting(yard);
        crate.Destroy();
        yard.Ticks(2);

        resting.Return(yard, byFile);
        yard.Ticks(5);
        CHECK(yard.heard.text.empty());
        crate.GetComponent<RigidBody>().velocity.y = 2;
        yard.Ticks(40);
        CHECK(yard.heard.text == "1-0 1+0 ");
    });
}

TEST_CASE("a contact of the abandoned future has no exit, and begins again") {
    InEveryWay([](Yard& yard, bool byFile) {
        yard.Crate(0, 1);
        yard.Ticks(1);
        const Moment falling(yard);
        yard.Ticks(40);
        falling.Return(yard, byFile);
        yard.Ticks(40);
        CHECK(yard.heard.text == "1+0 ");
    });
}

TEST_CASE("what was destroyed just before the capture still has its exit, and wakes what lay on it") {
    InEveryWay([](Yard& yard, bool byFile) {
        const Entity lower = yard.Crate(0, 0.5F);
        const Entity upper = yard.Crate(0, 1.52F);
        yard.Ticks(70);
        lower.Destroy();
        const Moment moment(yard);
        yard.Ticks(3);
        moment.Return(yard, byFile);
        yard.Ticks(50);
        CHECK(yard.heard.text == "2-1 2+0 ");
        CHECK(Yard::HeightOf(upper) < 0.6F);
    });
}

TEST_CASE("rays see the restored world at once, though an id has been another body's since") {
    InEveryWay([](Yard& yard, bool byFile) {
        const Moment empty(yard);
        const Entity crate = yard.Crate(0, 0.5F);
        yard.Ticks(1);
        const Moment withCrate(yard);
        empty.Return(yard, byFile);
        CHECK(!yard.GetPhysics().RayCast({0, 5}, {0, 0.2F}));
        const Entity post = yard.Place(9, 3);
        REQUIRE(post == crate);
        post.AddComponent<CircleCollider>();
        yard.Ticks(1);

        withCrate.Return(yard, byFile);
        CHECK(yard.GetPhysics().RayCast({0, 5}, {0, 0.2F}).value_or(RayHit()).entity == crate);
        CHECK(!yard.GetPhysics().RayCast({9, 5}, {9, 0.2F}));
    });
}

TEST_CASE("gravity comes back exactly, and a fault is reported once in each timeline") {
    InEveryWay([](Yard& yard, bool byFile) {
        const PhysicsVector gravity{7.038531e-26F, -0.1F}; // the first does not survive being rounded twice
        yard.GetPhysics().SetGravity(gravity).Value();
        yard.scene.CreateEntity().AddComponent<RigidBody>(); // it has no transform
        const Moment untold(yard);
        yard.Ticks(1);
        const Moment told(yard);
        yard.GetPhysics().SetGravity({1, 1}).Value();

        told.Return(yard, byFile);
        CHECK(yard.GetPhysics().GetGravity() == gravity);
        yard.Ticks(1);
        CHECK(yard.errors == 1);
        untold.Return(yard, byFile);
        yard.Ticks(1);
        CHECK(yard.errors == 2);
    });
}

TEST_CASE("a sleeping body sleeps on after going back") {
    for (const bool byFile : {false, true}) {
        Yard yard(false);
        const Entity top = yard.Stack(0, 3);
        yard.Ticks(120);
        const Moment asleep(yard);
        const PhysicsVector surface = yard.GetPhysics().RayCast({0, 9}, {0, 0}).value_or(RayHit()).point;
        REQUIRE(Mentions(asleep.json, R"("asleep": true)"));
        asleep.Return(yard, byFile);
        yard.Ticks(1);
        CHECK(yard.GetPhysics().RayCast({0, 9}, {0, 0}).value_or(RayHit()).point == surface);
        CHECK(Mentions(yard.Save(), R"("asleep": true)"));
        CHECK(top.GetComponent<RigidBody>().velocity == PhysicsVector{});
    }
}

TEST_CASE("physics that joined after the capture starts afresh") {
    InEveryWay([](Yard& yard, bool byFile) {
        yard.Crate(0, 0.5F);
        yard.scene.RemoveResource<Physics>();
        const Moment without(yard);
        yard.AddPhysics();
        const auto fresh = yard.Hash();
        yard.Ticks(5);
        const auto played = yard.Hash();
        yard.GetPhysics().SetGravity({3, 3}).Value();

        byFile ? yard.Load(without.json) : without.snapshot.Restore(yard.scene);
        CHECK(yard.Hash() == fresh);
        yard.Ticks(5);
        CHECK(yard.Hash() == played);
        CHECK(yard.heard.text == "1+0 1+0 ");
    });
}

TEST_CASE("a listener may replace the scene's physics") {
    Yard yard(true);
    yard.Crate(0, 0.5F);
    bool replaced = false;
    const Subscription listening = yard.scene.GetEvents().Subscribe<CollisionEnter>([&](const CollisionEnter&) {
        if (!std::exchange(replaced, true)) {
            yard.scene.RemoveResource<Physics>();
            yard.AddPhysics();
        }
    });
    yard.Ticks(3);
    CHECK(replaced);
    Moment(yard).Return(yard, false);
}

TEST_CASE("a stack stands under exactRewind") {
    Yard yard(true);
    const Entity top = yard.Stack(0, 10);
    yard.Ticks(300);
    yard.heard.text.clear();
    yard.Ticks(900);
    CHECK(std::abs(Yard::HeightOf(top) - 9.57F) < 0.13F);
    CHECK(std::abs(top.GetComponent<Coarse>().x) < 100);
    CHECK(std::abs(top.GetComponent<RigidBody>().velocity.x) < 0.01F);
    CHECK(yard.heard.text.empty());
}

TEST_CASE("by default a rewound simulation is close, and is not exact") {
    Yard yard(false);
    const Entity top = yard.Stack(0, 6);
    yard.Ticks(30); // it has begun to rest, and Box2D does not say for how long
    const Moment moment(yard);
    const auto play = [&yard] {
        std::vector<std::uint64_t> hashes;
        for (int i = 0; i < 60; ++i) {
            yard.Ticks(1);
            hashes.push_back(yard.Hash());
        }
        return hashes;
    };
    const std::vector<std::uint64_t> hashes = play();
    const Coarse at = top.GetComponent<Coarse>();

    moment.Return(yard, false);
    CHECK(play() != hashes);
    CHECK(std::abs(top.GetComponent<Coarse>().x - at.x) < 10);
    CHECK(std::abs(top.GetComponent<Coarse>().y - at.y) < 10);
}

TEST_CASE("the sample of version 1 opens whole, and plays on") {
    Yard yard(true); // it was saved with a stack of two at rest, and a ball on its way down to the floor
    (void)LoadGame(yard.scene, yard.catalog, TROUPE_TEST_SAMPLES "/game1.json", {.strict = true}).Value();
    CHECK(yard.GetPhysics().GetGravity() == PhysicsVector{0, -8});
    yard.Ticks(90);
    CHECK(yard.heard.text == "3+0 ");
    CHECK(std::abs(Yard::HeightOf(yard.scene.FindEntityByName("Top")) - 1.515F) < 0.025F);
    CHECK(yard.errors == 0);
}

TEST_CASE("the sample with joints, parts and every collider opens whole, and plays on") {
    Yard yard(false); // a cart of two parts on a one-way ledge, and a lamp that swings on a rope above a chain
    (void)LoadGame(yard.scene, yard.catalog, TROUPE_TEST_SAMPLES "/game1_joints.json", {.strict = true}).Value();
    yard.Ticks(300);
    CHECK(yard.heard.text.empty());
    CHECK(std::abs(Yard::HeightOf(yard.scene.FindEntityByName("Cart")) - 2.6F) < 0.03F);
    CHECK(std::abs(Yard::HeightOf(yard.scene.FindEntityByName("Lamp")) - 3) < 0.03F);
    CHECK(yard.errors == 0);
}

TEST_CASE("a saved game with bad physics is refused, and changes nothing") {
    Yard yard(true);
    const std::string json = Sample();
    yard.Load(json);
    yard.Ticks(1);
    const auto hash = yard.Hash();
    const struct {
        const char *after, *key, *value, *cause;
    } edits[] = {{"gravity", "y", "1e5", "gravity must be"},
                 {"gravity", "y", "1e300", "too large"},
                 {"gravity", "y", "null", "gravity.y: expected a number"},
                 {"physics", "lastStep", "1e-30", "lastStep must be"},
                 {"bodies", "$ref", "\"2:1\"", "bodies must be in the order"},
                 {"bodies", "$ref", "null", "bodies[0].entity: expected an entity"},
                 {"simulated", "type", R"("Static", "owner": {"$ref": "0:1"})", "each owner must be"},
                 {"simulated", "type", R"("Static", "oneWay": {"direction": {"x": 0, "y": 0}})", "direction must be"},
                 {"bodies", "started", "1", "expected true or false"},
                 {"bodies", "fault", "1", "expected a text"},
                 {"bodies", "type", "\"Soft\"", "expected Static, Kinematic or Dynamic"},
                 {"bodies", "width", "0", "bodies[0].simulated.box: width and height"},
                 {"bodies", "density", "-1", "density must be"},
                 {"bodies", "mask", "65536", "from 0 to 65535"},
                 {"bodies", "circle", "{}", "circle.radius: it is missing"},
                 {"bodies", "circle", "[]", "expected an object"},
                 {"pose", "x", "1e30", "pose must be"},
                 {"pose", "angle", R"({"$number": "NaN"})", "pose must be"},
                 {"velocity", "x", R"({"$number": "Infinity"})", "must be finite"},
                 {"contacts", "$ref", "\"2:1\"", "lesser id"},
                 {"contacts", "firstTold", "3", "expected Nothing, Enter or All"},
                 {"impulses", "normal", "-1", "must not be negative"},
                 {"impulses", "$ref", "\"2:1\"", "impulses must be in the order"}};
    for (const auto& edit : edits) {
        CHECK_ERROR(edit.cause, GameFromJson(yard.scene, yard.catalog, Edited(json, edit.after, edit.key, edit.value)));
        CHECK(yard.Hash() == hash);
    }
}

TEST_CASE("a saved game with wild but lawful physics plays on") {
    Yard yard(true);
    const std::string json = Sample();
    std::string stray = json; // the last body is of an entity that never was
    const std::size_t last = stray.rfind("\"3:1\"", stray.find("\"contacts\"", stray.find("\"physics\"")));
    stray.replace(last, 5, "\"4000000000:1\"");
    for (const std::string& edited :
         {stray, Edited(json, "impulses", "normal", "3e38"), Edited(json, "impulses", "tangent", "-3e38"),
          Edited(json, "physics", "lastStep", "0.000001"), Edited(json, "Dynamic", "angularVelocity", "3e38")}) {
        yard.Load(edited);
        yard.Ticks(10);
        CHECK(std::isfinite(yard.scene.FindEntityByName("Top").GetComponent<RigidBody>().velocity.y));
        CHECK(yard.errors == 0);
    }
}
