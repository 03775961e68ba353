#include "../support/support.hpp"

#include <troupe/flow.hpp>

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct Idle : ScriptableEntity {};
struct Other : ScriptableEntity {};

void RunFrames(Scene& scene, int frames, double dt) {
    for (int i = 0; i < frames; ++i) {
        scene.Update(dt);
    }
}

} // namespace

TEST_CASE("a timer or a coroutine on unscaled time ignores the time scale and a pause, but not Stop") {
    Scene scene;
    int scaled = 0;
    int unscaled = 0;
    float waited = 0;
    Every(scene, 1, [&] { ++scaled; });
    Every(scene, 1, [&] { ++unscaled; }, Scene::UnscaledTime);
    const auto fade = [&]() -> Coroutine<> {
        co_await WaitSeconds(2);
        waited = co_await WaitNextFrame();
    };
    StartCoroutine(scene, fade, Scene::UnscaledTime);
    scene.SetTimeScale(0);
    scene.Update(1);
    scene.SetTimeScale(4);
    scene.SetPaused(true);
    scene.Update(1);
    scene.Update(0.5);
    scene.RunPhase(Phase::Update, 0.5);
    CHECK(scaled == 0);
    CHECK(unscaled == 3);
    CHECK(waited == 0.5F);
    scene.Stop();
    scene.Update(5);
    CHECK(unscaled == 3);
    CHECK(scene.GetUnscaledTime() == 3);
}

TEST_CASE("a timer that clears the scene keeps the entities and timers that it makes afterwards") {
    Scene scene;
    std::string log;
    Entity fresh;
    After(scene, 0, [&] {
        After(scene, 1, [&] { log += "before "; });
        scene.Clear();
        fresh = scene.CreateEntity();
        After(scene, 1, [&] { log += "scene's "; });
        After(fresh, 1, [&] { log += "entity's "; });
        After(scene, 5, [&] { log += "too late "; });
    });
    After(scene, 0, [&] { After(scene, 1, [&] { log += "another's "; }), scene.CreateEntity(); });
    scene.Update(1);
    scene.Update(1);
    CHECK(log == "scene's entity's ");
    CHECK(scene.GetRegistry().Size() == 1);
    scene.Clear();
    scene.Update(9);
    CHECK(log == "scene's entity's ");
}

TEST_CASE("a timer fires once, in the first frame that reaches its time") {
    Scene scene;
    int calls = 0;
    const TaskHandle timer = After(scene, 1, [&] { ++calls; });
    RunFrames(scene, 3, 0.25);
    CHECK(calls == 0);
    CHECK(timer.GetRemaining() == 0.25);
    scene.Update(0.25);
    CHECK(calls == 1);
    CHECK_FALSE(timer.IsActive());
    RunFrames(scene, 9, 1);
    CHECK(calls == 1);
}

TEST_CASE("fifty frames of a float's 0.02 make one second") {
    Scene scene;
    int calls = 0;
    After(scene, 1, [&] { ++calls; });
    RunFrames(scene, 49, 0.02);
    CHECK(calls == 0);
    scene.Update(0.02);
    CHECK(calls == 1);
}

TEST_CASE("timers fire by their times, and on a tie in the order they were started") {
    for (std::uint64_t seed = 0; seed < Seeds(20); ++seed) {
        Random random(seed);
        Scene scene;
        std::vector<std::pair<double, int>> expected;
        std::vector<std::pair<double, int>> fired;
        std::vector<TaskHandle> doomed;
        for (int i = 0; i < 200; ++i) {
            const std::pair timer(static_cast<double>(random.Below(40)) / 4, i);
            const TaskHandle handle = After(scene, timer.first, [&fired, timer] { fired.push_back(timer); });
            random.OneIn(3) ? doomed.push_back(handle) : expected.push_back(timer);
        }
        for (const TaskHandle& handle : doomed) {
            handle.Cancel();
        }
        RunFrames(scene, 4, 3);
        std::sort(expected.begin(), expected.end());
        CHECK(fired == expected);
    }
}

TEST_CASE("timers obey pause, time scale and Stop") {
    Scene scene;
    const TaskHandle timer = After(scene.CreateEntity(), 10, [] {});
    scene.Update(1);
    scene.SetPaused(true);
    scene.Update(100);
    CHECK(timer.GetRemaining() == 9);
    scene.SetPaused(false);
    scene.SetTimeScale(0.5F);
    scene.Update(4);
    CHECK(timer.GetRemaining() == 7);
    scene.Stop();
    scene.Update(100);
    CHECK(timer.GetRemaining() == 7);
    scene.Start();
    scene.Update(14);
    CHECK_FALSE(timer.IsActive());
}

TEST_CASE("a timer in fixed ticks comes at the same tick whatever the frames are") {
    for (const double dt : {0.003, 1.0 / 60, 0.1}) {
        Scene scene;
        std::vector<std::uint64_t> ticks;
        Every(scene, 0.5, [&] { ticks.push_back(scene.GetFixedTickCount()); }, Phase::FixedUpdate);
        while (scene.GetFixedTickCount() < 100) {
            scene.Update(dt);
        }
        CHECK(ticks == std::vector<std::uint64_t>{30, 60, 90});
    }
}

TEST_CASE("a timer started in a frame counts none of that frame's time, and does not fire in it") {
    struct Starter : ScriptableEntity {
        void OnUpdate() {
            if (!std::exchange(started, true)) {
                After(*this, 0.5, [this] { log += 'b'; });
                After(*this, 0, [this] { log += 'a'; });
                After(*this, 1.5, [this] { log += 'c'; });
            }
        }
        bool started = false;
        std::string log;
    };
    Scene scene;
    for (int round = 0; round < 2; ++round) { // with and without timers before it
        const Starter& script = scene.CreateEntity().AddScript<Starter>();
        scene.Update(1);
        CHECK(script.log.empty());
        scene.Update(1);
        CHECK(script.log == "ab");
        scene.Update(1);
        CHECK(script.log == "abc");
    }
}

TEST_CASE("a long frame passes several periods, with no drift") {
    Scene scene;
    int calls = 0;
    const TaskHandle timer = Every(scene, 1, [&] { ++calls; });
    scene.Update(3.5);
    CHECK(calls == 3);
    CHECK(timer.GetRemaining() == 0.5);
    RunFrames(scene, 10000, 0.375);
    CHECK(calls == 3753);
}

TEST_CASE("a tiny period cannot hang a frame, and the periods that are dropped leave it in step") {
    Scene scene;
    int calls = 0;
    const TaskHandle timer = Every(scene, 1, [&] { ++calls; });
    scene.Update(200.25);
    CHECK(calls == 64);
    CHECK(timer.GetRemaining() == doctest::Approx(0.75));
    timer.Cancel();
    for (const double period : {1e-9, 1e-300, 0.0}) {
        calls = 0;
        const TaskHandle tiny = Every(scene, period, [&] { ++calls; });
        RunFrames(scene, 3, 1);
        CHECK(calls == (period == 0 ? 3 : 3 * 64));
        tiny.Cancel();
    }
}

TEST_CASE("a timer may cancel itself, and its captures last until it returns") {
    Scene scene;
    TaskHandle timer;
    int seen = 0;
    timer = Every(scene, 1, [&, counted = Counted(7)] {
        timer.Cancel();
        seen += counted.Value();
    });
    scene.Update(5);
    CHECK(seen == 7);
    CHECK(Counted::living == 0);
}

TEST_CASE("a timer that starts one with no delay, for ever, runs once a frame") {
    struct Again {
        void operator()() const {
            ++calls;
            After(scene, 0, *this);
        }
        Scene& scene;
        int& calls;
    };
    Scene scene;
    int calls = 0;
    After(scene, -1, Again{scene, calls});
    RunFrames(scene, 5, 1);
    CHECK(calls == 5);
}

TEST_CASE("a timer ends with its owner, and with no other") {
    Scene scene;
    const Entity entity = scene.CreateEntity();
    const auto start = [](const TaskOwner& owner) { return Every(owner, 1, [counted = Counted()] {}); };
    const TaskHandle ofScript = start(entity.AddScript<Idle>());
    const TaskHandle ofOther = start(entity.AddScript<Other>());
    const TaskHandle ofEntity = start(entity);
    const TaskHandle ofScene = start(scene);
    const auto active = [&] {
        const std::vector<TaskHandle> all{ofScript, ofOther, ofEntity, ofScene};
        const auto count = std::count_if(all.begin(), all.end(), [](const TaskHandle& t) { return t.IsActive(); });
        CHECK(Counted::living == count);
        return count;
    };
    scene.Update(1);
    entity.RemoveScript<Idle>();
    CHECK((active() == 3 && !ofScript.IsActive()));
    scene.Stop();
    CHECK((active() == 2 && !ofOther.IsActive()));
    entity.Destroy();
    CHECK((active() == 1 && !ofEntity.IsActive()));
    scene.Clear();
    CHECK(active() == 0);
}

TEST_CASE("no listener can keep a timer from ending with its script") {
    Scene scene;
    const Entity entity = scene.CreateEntity();
    const Subscription greedy = scene.GetEvents().Subscribe<Scene::LifecycleEvent>(
        entity, [](const Scene::LifecycleEvent&) { return Propagation::Stop; });
    const TaskHandle timer = After(entity.AddScript<Idle>(), 1, [] {});
    entity.RemoveScript<Idle>();
    CHECK_FALSE(timer.IsActive());
}

TEST_CASE("when a timer destroys its owner, nothing of the owner's runs afterwards") {
    Scene scene;
    const Entity entity = scene.CreateEntity();
    const Idle& script = entity.AddScript<Idle>();
    std::string log;
    Every(script, 1, [&] {
        entity.Destroy();
        log += "first ";
        CHECK_FALSE(After(script, 0, [&] { log += "late "; }).IsActive());
    });
    Every(entity, 1, [&] { log += "second "; });
    RunFrames(scene, 2, 5);
    CHECK(log == "first ");
}

TEST_CASE("a timer started as its script ends never runs") {
    struct Leaver : ScriptableEntity {
        void OnDestroy() {
            After(*this, 0, [counted = Counted()] { FAIL("it ran"); });
        }
    };
    Scene scene;
    const Entity entity = scene.CreateEntity();
    entity.AddScript<Leaver>();
    scene.Start();
    scene.Stop();
    scene.Start();
    scene.Update(1);
    entity.RemoveScript<Leaver>();
    scene.Update(1);
    CHECK(Counted::living == 0);
}

TEST_CASE("a timer stands still while its entity, or an ancestor, is disabled") {
    Scene scene;
    const Entity parent = scene.CreateEntity();
    const Entity child = scene.CreateEntity();
    child.SetParent(parent);
    int calls = 0;
    const TaskHandle before = After(child, 3, [&] { ++calls; });
    scene.Update(1);
    parent.SetEnabled(false);
    const TaskHandle during = After(child, 3, [&] { ++calls; });
    scene.Update(100);
    CHECK((calls == 0 && before.GetRemaining() == 2 && during.GetRemaining() == 3));
    parent.SetEnabled(true);
    scene.Update(2);
    CHECK(calls == 1);
    scene.Update(1);
    CHECK(calls == 2);
}

TEST_CASE("a timer that throws is spent, and the others fire in the next frame") {
    Scene scene;
    int calls = 0;
    After(scene, 1, [] { throw Accident(); });
    After(scene, 1, [&] { ++calls; });
    CHECK_THROWS_AS(scene.Update(1), Accident);
    scene.Update(0);
    CHECK(calls == 1);
}

TEST_CASE("a handle may outlive the scene") {
    TaskHandle timer;
    {
        Scene scene;
        timer = After(scene, std::numeric_limits<double>::infinity(), [counted = Counted()] {});
        scene.Update(1e30);
        CHECK(timer.IsActive());
    }
    CHECK((Counted::living == 0 && !timer.IsActive() && timer.GetRemaining() == 0));
    timer.Cancel();
}

TEST_CASE("a wrong owner or time is misuse") {
    struct Hasty : ScriptableEntity {
        Hasty() {
            After(*this, 1, [] {});
        }
    };
    Scene scene;
    const Entity dead = scene.CreateEntity();
    dead.Destroy();
    CHECK_MISUSE("After: the owner, entity 0, is not alive", After(dead, 1, [] {}));
    CHECK_MISUSE("null", After(Entity(), 1, [] {}));
    CHECK_MISUSE("Every: the time is not a number", Every(scene, std::numeric_limits<double>::quiet_NaN(), [] {}));
    CHECK_MISUSE("Do this in OnCreate", scene.CreateEntity().AddScript<Hasty>());
}

TEST_CASE("a timer keeps its place in a tie when it repeats, or has been disabled") {
    Scene scene;
    const Entity entity = scene.CreateEntity();
    std::string log;
    After(entity, 2, [&] { log += 'a'; });
    Every(scene, 1, [&] { log += 'b'; });
    After(scene, 2, [&] { log += 'c'; });
    entity.SetEnabled(false);
    entity.SetEnabled(true);
    RunFrames(scene, 2, 1);
    CHECK(log == "babc");
}

TEST_CASE("timers run on an entity that is switched off and on again in every frame") {
    Scene scene;
    const Entity entity = scene.CreateEntity();
    const auto blink = [entity] {
        entity.SetEnabled(false);
        entity.SetEnabled(true);
    };
    SUBCASE("before the timers' turn") {
        scene.AddSystem(Phase::Update, [&](Scene&, Timestep) { blink(); }, -1);
    }
    SUBCASE("by a timer") {
        Every(scene, 1, blink);
    }
    int periods = 0;
    int frames = 0;
    Every(entity, 2, [&] { ++periods; });
    Every(entity, 0, [&] { ++frames; });
    RunFrames(scene, 6, 1);
    CHECK(periods == 3);
    CHECK(frames == 6);
}
