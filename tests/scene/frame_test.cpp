// Order, time, pause, systems, and input in fixed ticks.
#include "probe.hpp"

#include <troupe/replay.hpp>

#include <limits>
#include <memory>
#include <string>
#include <thread>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct Menu : Probe<9> {
    using Probe::Probe;
    static constexpr bool RunWhenPaused = true;
};

/// Spells what each fixed tick sees of the space bar: Pressed, Released, Both or neither.
struct Ticks : Stage {
    Ticks() { Watch(scene, seen); }

    static void Watch(Scene& watched, std::string& out) {
        watched.AddSystem(Phase::FixedUpdate, [&out](Scene&, Timestep) {
            out +=
                ".PRB"[(Input::IsKeyJustPressed(Key::Space) ? 1 : 0) + (Input::IsKeyJustReleased(Key::Space) ? 2 : 0)];
        });
    }

    void Frame(float dt) {
        Input::Poll(source);
        scene.Update(dt);
    }

    InputState state;
    Input::Scope scope{state};
    ScriptedInput source;
    std::string seen;
};

} // namespace

TEST_CASE_FIXTURE(Stage, "types run by Order, then by first AddScript, with systems after scripts on a tie") {
    const auto system = [this](const char* name, int order) {
        scene.AddSystem(Phase::Update, [this, name](Scene&, Timestep) { log += name; }, order);
    };
    system("s0U ", 0);
    system("s9U ", 9);
    system("s-9U ", -9);
    system("t0U ", 0);
    (void)scene.View<Probe<1>>().Count();
    Spawn<Probe<0, 5>>("late");
    const Entity first = Spawn<Probe<2>>("first").GetEntity();
    Spawn<Probe<1>>("second");
    Spawn<Probe<0, -5>>("early");
    scene.Start();
    CHECK(Take("C") == "earlyC firstC secondC lateC");
    for (int frame = 0; frame < 20; ++frame) {
        first.RemoveScript<Probe<2>>();
        scene.Update(0);
        first.AddScript<Probe<2>>(log, "first");
        log.clear();
        scene.Update(0);
        REQUIRE(Take("U") == "s-9U earlyU firstU secondU s0U t0U lateU s9U");
    }
}

TEST_CASE_FIXTURE(Stage, "each phase ends by dispatching what was queued") {
    scene.GetEvents().Subscribe<char>([this](char hook) { log += {'e', hook, ' '}; }).Detach();
    Probe<>& a = Spawn("a");
    for (const char hook : {'F', 'U', 'L'}) {
        a.On(hook, [this, hook] { scene.GetEvents().Enqueue(hook); });
    }
    Spawn<Probe<1>>("b");
    scene.Update(1);
    CHECK(Take("FUL") == "aF bF eF aU bU eU aL bL eL");
}

TEST_CASE_FIXTURE(Stage, "a system may add and remove systems, itself too") {
    SystemId self{};
    SystemId next{};
    self = scene.AddSystem(Phase::Update, [&, capture = Counted(1)](Scene& s, Timestep) {
        CHECK(s.RemoveSystem(self));
        CHECK(s.RemoveSystem(next));
        s.AddSystem(Phase::Update, [this](Scene&, Timestep) { log += "newU "; });
        log += std::to_string(capture.Value()) + "U ";
    });
    next = scene.AddSystem(Phase::Update, [this](Scene&, Timestep) { log += "nextU "; });
    scene.Update(0);
    CHECK(Take() == "1U");
    CHECK(Counted::living == 0);
    scene.Update(0);
    CHECK(Take() == "newU");
    CHECK_FALSE(scene.RemoveSystem(self));
    CHECK_FALSE(scene.RemoveSystem(SystemId{}));
}

TEST_CASE_FIXTURE(Ticks, "a frame as long as the fixed step has exactly one tick") {
    for (const double step : {1.0 / 60, 0.02, 1.0 / 144, 0.1}) {
        scene.SetFixedStep(step);
        seen.clear();
        for (std::size_t frame = 1; frame <= 2000; ++frame) {
            scene.Update(step);
            REQUIRE(seen.size() == frame);
        }
    }
}

TEST_CASE_FIXTURE(Ticks, "fixed ticks are capped, and no dt poisons the clock") {
    float total = 0;
    scene.AddSystem(Phase::Update, [&](Scene&, Timestep dt) { total += dt; });
    scene.Update(0.25);
    for (const float dt :
         {0.0F, -5.0F, std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        scene.Update(dt);
    }
    CHECK(total == 0.25F);
    CHECK(scene.GetFixedAlpha() == 0.25F);
    CHECK(seen.empty());
    scene.Update(1e30F);
    CHECK(seen.size() == 8);
    scene.SetMaxFixedTicks(2);
    scene.Update(10);
    scene.Update(0.5);
    CHECK(seen.size() == 10);
    CHECK_MISUSE("SetFixedStep", scene.SetFixedStep(0));
    CHECK_MISUSE("SetFixedStep", scene.SetFixedStep(std::numeric_limits<double>::quiet_NaN()));
    CHECK_MISUSE("SetMaxFixedTicks", scene.SetMaxFixedTicks(0));
    CHECK(Scene().GetFixedStep() == 1.0 / 60);
}

TEST_CASE_FIXTURE(Stage, "while paused, scripts start and events arrive, but only RunWhenPaused types update") {
    scene.GetEvents().Subscribe<Tag>([this](Tag) { log += "eventU "; }).Detach();
    scene.Start();
    scene.SetPaused(true);
    scene.AddSystem(Phase::Update, [this](Scene&, Timestep dt) { log += dt == 1.0F ? "systemU " : "wrongU "; });
    Spawn("a");
    Spawn<Menu>("m");
    scene.GetEvents().Enqueue(Tag{});
    scene.Update(5);
    CHECK(Take() == "aC mC aS mS mU eventU mL");
    scene.Step();
    CHECK(Take() == "aF mF aU mU systemU aL mL");
    CHECK(scene.IsPaused());
    scene.RunPhase(Phase::FixedUpdate, 1);
    scene.SetPaused(false);
    scene.Update(0);
    CHECK(Take("F").empty());
}

TEST_CASE_FIXTURE(Ticks, "exactly one tick sees an edge, whether its frame has none or three") {
    source.Press(Key::Space).Wait(3).Release(Key::Space).Wait().Tap(Key::Space);
    for (const float dt : {0.0F, 0.0F, 2.0F, 3.0F, 0.0F, 1.0F, 1.0F}) {
        Frame(dt);
    }
    CHECK(seen == "P.R..B.");
}

TEST_CASE_FIXTURE(Ticks, "OnUpdate sees the frame's edges, and each scene keeps its own for its ticks") {
    Scene other;
    other.SetFixedStep(1);
    std::string seenByOther;
    Watch(other, seenByOther);
    scene.AddSystem(Phase::Update,
                    [this](Scene&, Timestep) { seen += Input::IsKeyJustPressed(Key::Space) ? 'u' : '-'; });
    source.Press(Key::Space);
    Frame(1);
    scene.Update(1);
    other.Update(0);
    Frame(1);
    other.Update(2);
    CHECK(seen == "Pu.u.-");
    CHECK(seenByOther == "P.");
}

TEST_CASE_FIXTURE(Ticks, "edges are dropped while paused") {
    source.Press(Key::Space).Wait().Release(Key::Space).Wait().Press(Key::Space);
    Frame(0);
    scene.SetPaused(true);
    Frame(1);
    Input::Poll(source);
    scene.SetPaused(false);
    scene.Update(1);
    CHECK(seen == ".");
}

TEST_CASE_FIXTURE(Ticks, "a game with its own clock loses no edge, scroll or movement between its ticks") {
    InputVector moved;
    scene.AddSystem(Phase::FixedUpdate, [&](Scene&, Timestep) {
        moved = {moved.x + Input::GetMouseDelta().x, moved.y + Input::GetScroll().y};
    });
    source.MoveMouse(1, 0).Wait().Press(Key::Space).MoveMouse(3, 0).Scroll(0, 1).Wait().MoveMouse(8, 0).Scroll(0, 2);
    Input::Poll(source);
    scene.RunPhase(Phase::FixedUpdate, 1);
    Input::Poll(source);
    Input::Poll(source);
    scene.RunPhase(Phase::FixedUpdate, 1);
    scene.RunPhase(Phase::FixedUpdate, 1);
    CHECK(seen == ".P.");
    CHECK(moved == InputVector{7, 3});
}

TEST_CASE_FIXTURE(Stage, "a scene keeps runs long under churn, with no call to Compact") {
    struct Mover : ScriptableEntity {};
    Random random(2);
    const auto spawn = [&] {
        const Entity entity = scene.CreateEntity(random.OneIn(2) ? "named" : "");
        entity.AddComponent<Position>();
        const std::size_t kind = random.Below(4);
        kind != 0 ? (void)entity.AddComponent<Velocity>() : void();
        kind == 2 ? (void)entity.AddComponent<Counted>(7) : void();
        kind == 3 ? (void)entity.AddScript<Mover>() : void();
        return entity;
    };
    std::vector<Entity> entities(4000);
    for (Entity& entity : entities) {
        entity = spawn();
    }
    std::size_t spans = 0;
    std::size_t scriptSpans = 0;
    for (int frame = 0; frame < 400; ++frame) {
        for (int i = 0; i < 40; ++i) {
            Entity& entity = entities[random.Below(entities.size())];
            entity.Destroy();
            entity = spawn();
        }
        scene.Update(0);
        if (frame >= 300) {
            scene.View<Position, Velocity>().EachSpan([&](auto, auto) { ++spans; });
            scene.View<Mover, Position>().EachSpan([&](auto, auto) { ++scriptSpans; });
        }
    }
    // With no tidying, nearly each of the 3000 and of the 1000 is a span of its own.
    CHECK(spans / 100 < 100);
    CHECK(scriptSpans / 100 < 100);
}

TEST_CASE_FIXTURE(Stage, "a scene's tidying leaves a sorted pool in its order") {
    for (int i = 0; i < 500; ++i) {
        const Entity entity = scene.CreateEntity();
        entity.AddComponent<Number>(-i);
        i % 2 == 0 ? (void)entity.AddComponent<Tag>() : void();
    }
    scene.Update(0);
    scene.GetRegistry().Sort<Number>([](const Number& a, const Number& b) { return a.value < b.value; });
    for (int frame = 0; frame < 5; ++frame) {
        scene.Each([&](Entity e, const Number& n) {
            n.value % 5 == -frame ? (void)e.AddOrReplaceComponent<Position>() : void();
        });
        scene.Update(0);
    }
    int next = -499;
    scene.Each([&](const Number& n) { next += n.value == next ? 1 : 0; });
    CHECK(next == 1);
}

TEST_CASE_FIXTURE(Ticks, "a scene catches up on a few polls that it missed, but not on a long absence") {
    Frame(0);
    for (const int missed : {3, 100}) {
        source.Tap(Key::Space);
        for (int poll = 0; poll < missed; ++poll) {
            Input::Poll(source);
        }
        Frame(1);
    }
    CHECK(seen == "B.");
}

TEST_CASE("a thread's first poll may be inside a fixed tick") {
    bool pressed = false;
    std::thread([&] {
        Scene scene;
        ScriptedInput source;
        scene.AddSystem(Phase::FixedUpdate, [&](Scene&, Timestep) { Input::Poll(source.Press(Key::W)); });
        scene.Step();
        pressed = Input::IsKeyPressed(Key::W);
    }).join();
    CHECK(pressed);
}

TEST_CASE_FIXTURE(Ticks, "edges saved for a tick do not outlast a long absence, or reach a replay") {
    source.Tap(Key::Space);
    Frame(0);
    SUBCASE("an absence") {
        for (int poll = 0; poll < 100; ++poll) {
            Input::Poll(source);
        }
    }
    SUBCASE("a replay") {
        InputReplay replay(InputRecording::FromText("troupe-input 1\nbegin\nframe 1\nend").Value());
        Input::Poll(replay);
    }
    scene.Update(1);
    CHECK(seen == ".");
}

TEST_CASE("the time scale stretches frames and spaces out fixed ticks, and scene time follows") {
    Stage stage;
    Scene& scene = stage.scene;
    stage.Spawn("a");
    scene.SetTimeScale(0.5F);
    scene.Update(1);
    scene.Update(1);
    CHECK(stage.Take("FU") == "aU aF aU");
    scene.SetPaused(true);
    scene.Update(8);
    CHECK((scene.GetTime() == 1 && scene.GetTime(Phase::FixedUpdate) == 1));
    CHECK((scene.GetFrameCount() == 3 && scene.GetFixedTickCount() == 1));
    CHECK_MISUSE("SetTimeScale", scene.SetTimeScale(-1));
}

TEST_CASE("a game with its own clock has frames too") {
    Scene scene;
    for (const Phase phase : {Phase::FixedUpdate, Phase::FixedUpdate, Phase::Update, Phase::Update, Phase::LateUpdate,
                              Phase::FixedUpdate}) {
        scene.RunPhase(phase, 1);
    }
    CHECK((scene.GetFrameCount() == 3 && scene.GetFixedTickCount() == 3 && scene.GetTime() == 2));
}

TEST_CASE("a profiler is told before and after each script type and system, until it is removed") {
    struct Idler : ScriptableEntity {
        void OnUpdate() {}
    };
    Scene scene;
    scene.CreateEntity().AddScript<Idler>();
    scene.CreateEntity().AddScript<Idler>();
    CHECK(scene.SetSystemName(scene.AddSystem(Phase::Update, [](Scene&, Timestep) {}), "wind"));
    CHECK(!scene.SetSystemName(SystemId{}, "none"));
    scene.AddSystem(Phase::LateUpdate, [](Scene&, Timestep) { throw test::Accident(); });
    std::string marks;
    scene.SetProfiler([&marks](const Scene::ProfileMark& mark) {
        marks += mark.isEnd          ? ") "
                 : mark.scripts != 0 ? std::to_string(mark.scripts) + "("
                                     : std::string(mark.name) + "(";
    });
    CHECK_THROWS_AS(scene.Update(0), test::Accident);
    scene.RemoveProfiler();
    CHECK_THROWS_AS(scene.Update(0), test::Accident);
    CHECK(marks == "2() wind() system 2() ");
}

TEST_CASE("what a removed system has captured may add and remove systems as it goes") {
    Scene scene;
    std::string ran;
    const auto add = [&](char name, const std::shared_ptr<void>& capture) {
        return scene.AddSystem(Phase::Update, [&ran, name, capture](Scene&, Timestep) { ran += name; });
    };
    const SystemId b = add('b', nullptr);
    const SystemId a = add('a', std::shared_ptr<void>(nullptr, [&](void*) {
                               scene.RemoveSystem(b);
                               add('d', nullptr);
                           }));
    const SystemId c = add('c', nullptr);
    scene.AddSystem(Phase::LateUpdate, [a, c](Scene& s, Timestep) {
        s.RemoveSystem(a);
        s.RemoveSystem(c);
    });
    scene.Update(0);
    scene.Update(0);
    CHECK(ran == "bacd");
}
