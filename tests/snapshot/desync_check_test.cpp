#include "../support/support.hpp"

#include <troupe/flow.hpp>
#include <troupe/reflect.hpp>
#include <troupe/snapshot.hpp>
#include <troupe/troupe.hpp>

#include <memory>

using namespace troupe;
using namespace test;

namespace {

struct Jumper : ScriptableEntity {
    void OnFixedUpdate(Position& position) const { position.y += Input::IsKeyJustPressed(Key::Space) ? 1.0F : 0.0F; }
    void OnUpdate(Position& position) const { position.x += Input::GetMouseDelta().x; }
};

struct Counter : ScriptableEntity {
    void OnUpdate(Position& position) const { position.y = ++*count; }

    std::shared_ptr<float> count = std::make_shared<float>();
};

struct Checked {
    Checked() {
        catalog.AddComponent<Position>("Position").Field("x", &Position::x).Field("y", &Position::y);
        catalog.AddScript<Jumper>("Jumper");
        (void)scene.CreateEntity("Bystander").AddComponent<Position>();
        hero.AddComponent<Position>();
        hero.AddScript<Jumper>();
    }

    InputState state;
    const Input::Scope scope{state};
    TypeCatalog catalog;
    Scene scene;
    Entity hero = scene.CreateEntity("Hero");
    DesyncCheck check{scene, catalog, 3};
};

} // namespace

TEST_CASE_FIXTURE(Checked, "a sound game passes, and ends as it does with no check") {
    ScriptedInput keys;
    for (int frame = 0; frame < 60; ++frame) {
        frame % 7 == 0 ? void(keys.Tap(Key::Space)) : void();
        keys.MoveMouse(static_cast<float>(frame), 0).Wait();
    }
    int replays = 0;
    scene.AddSystem(Phase::Update, [&](Scene&, Timestep) { replays += check.IsReplaying() ? 1 : 0; });
    for (int frame = 0; frame < 70; ++frame) {
        Input::Poll(keys);
        REQUIRE(ErrorOf(check.Update(0.005)) == "(it succeeded)");
    }
    CHECK(hero.GetComponent<Position>().y == 9);
    CHECK(hero.GetComponent<Position>().x == 59);
    CHECK(replays == 1 + 2 + 68 * 3);
}

TEST_CASE_FIXTURE(Checked, "the first entity, type and field that differs is named, and the game goes on") {
    float global = 0;
    scene.AddSystem(Phase::Update, [&](Scene&, Timestep) {
        scene.GetFrameCount() == 3 ? void(hero.GetComponent<Position>().y = ++global) : void();
    });
    check.Update(0).Value();
    check.Update(0).Value();
    CHECK_ERROR("entity 0 (\"Hero\"): Position.y: it was 1 after frame 3, but 2 after a rollback of 3 frames.",
                check.Update(0));
    CHECK(hero.GetComponent<Position>().y == 1);
    CHECK(check.Update(0));
    CHECK(scene.GetFrameCount() == 4);
}

TEST_CASE_FIXTURE(Checked, "state behind a pointer is found, though each play makes its own") {
    catalog.AddScript<Counter>("Counter");
    Result<> same = check.Run([this] { hero.AddScript<Counter>(); });
    for (int frame = 0; same && frame < 8; ++frame) {
        same = check.Update(0);
    }
    CHECK_ERROR("Position.y", same);
}

TEST_CASE_FIXTURE(Checked, "the settings of time are compared") {
    const auto inReplay = [this](auto change) {
        return check.Run([this, change] { check.IsReplaying() ? change() : void(); });
    };
    CHECK_ERROR("time scale", inReplay([this] { scene.SetTimeScale(2); }));
    CHECK_ERROR("fixed step", inReplay([this] { scene.SetFixedStep(0.5); }));
    CHECK_ERROR("paused", inReplay([this] { scene.SetPaused(true); }));
}

TEST_CASE_FIXTURE(Checked, "an entity that only one of the plays has is named") {
    bool once = true;
    CHECK_ERROR("(\"Prize\"): it was alive after frame 0, but absent",
                check.Run([&] { std::exchange(once, false) ? void(scene.CreateEntity("Prize")) : void(); }));
}

TEST_CASE_FIXTURE(Checked, "a change between frames is reported, unless the check is reset") {
    check.Update(0).Value();
    hero.GetComponent<Position>().x = 5;
    check.Reset();
    CHECK(check.Update(0));
    hero.SetName("Renamed");
    CHECK_ERROR("name: it was \"Renamed\"", check.Update(0));
}

TEST_CASE_FIXTURE(Checked, "what cannot be captured is reported, and the frame is still played") {
    StartCoroutine(hero, []() -> Coroutine<> { co_await WaitSeconds(9); });
    CHECK_ERROR("coroutine", check.Update(0));
    CHECK(scene.GetFrameCount() == 1);
    CHECK_MISUSE("at least one frame", DesyncCheck(scene, catalog, 0));
}
