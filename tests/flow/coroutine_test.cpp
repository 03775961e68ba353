#include "coroutine_fixture.hpp"

#include <memory>
#include <string>
#include <utility>

using namespace troupe;
using namespace test;
using namespace theatre;

namespace {

Coroutine<int> Count(int depth) {
    if (depth == 0) {
        co_await WaitNextFrame();
        co_return 0;
    }
    co_return 1 + co_await Count(depth - 1);
}

Coroutine<std::unique_ptr<int>> AtOnce(int value) {
    co_return std::make_unique<int>(value);
}

Coroutine<> Throwing() {
    co_await WaitNextFrame();
    throw Accident();
}

} // namespace

TEST_CASE_FIXTURE(Theatre, "a coroutine runs at once, then waits for seconds, a frame and a condition") {
    bool open = false;
    const TaskHandle task = StartCoroutine(entity, [&]() -> Coroutine<> {
        log += "a";
        co_await WaitSeconds(2);
        log += "b";
        const Timestep dt = co_await WaitNextFrame();
        log += dt.GetSeconds() == 0.5F ? "c" : "?";
        co_await WaitUntil([&] { return open; });
        log += "d";
    });
    for (const double dt : {1.0, 1.0, 0.5, 1.0, 1.0}) {
        log += "|";
        scene.Update(dt);
    }
    open = true;
    CHECK(task.IsActive());
    scene.Update(1);
    CHECK(Take() == "a||b|c||d");
    CHECK_FALSE(task.IsActive());
}

TEST_CASE("the next frame is the next one, whichever hook began the wait") {
    struct Waiter : ScriptableEntity {
        void OnStart() { Begin(0); }
        void OnFixedUpdate() { Begin(1); }
        void OnUpdate() { Begin(2); }
        void OnLateUpdate() { Begin(3); }
        void Begin(int hook) {
            if (hook == wanted && std::exchange(wanted, -1) >= 0) {
                StartCoroutine(Wait());
            }
        }
        Coroutine<> Wait() {
            const std::uint64_t began = GetScene().GetFrameCount();
            co_await WaitNextFrame();
            waited = GetScene().GetFrameCount() - began;
        }
        int wanted = 0;
        std::uint64_t waited = 0;
    };
    Scene scene;
    scene.Start();
    for (int hook = 0; hook < 4; ++hook) {
        const Waiter& waiter = scene.CreateEntity().AddScript<Waiter>(hook);
        for (int frame = 0; frame < 3; ++frame) {
            scene.Update(0.05);
        }
        CHECK(waiter.waited == 1);
    }
}

TEST_CASE_FIXTURE(Theatre, "a coroutine in fixed ticks resumes in each") {
    int ticks = 0;
    const auto count = [&]() -> Coroutine<> {
        for (;; ++ticks) {
            co_await WaitNextFrame();
        }
    };
    StartCoroutine(scene, count, Phase::FixedUpdate);
    scene.Update(3.0 / 60);
    CHECK(ticks == 3);
}

TEST_CASE_FIXTURE(Theatre, "a coroutine receives every event that it loops on, and none while disabled") {
    StartCoroutine(actor, [&]() -> Coroutine<> {
        for (;;) {
            const Number any = co_await WaitForEvent<Number>();
            const Number own = co_await WaitForEvent<Number>(entity);
            log += std::to_string(any.value) + std::to_string(own.value);
        }
    });
    EventChannel& events = scene.GetEvents();
    for (int i = 1; i <= 6; ++i) {
        events.Enqueue(i % 3 == 0 ? entity.GetId() : EntityId{}, Number{i});
    }
    scene.Update(0);
    CHECK(Take() == "1346");
    entity.SetEnabled(false);
    events.Publish(Number{7});
    entity.SetEnabled(true);
    events.Publish(Number{8});
    events.Publish(entity, Number{9});
    CHECK(Take() == "89");
}

TEST_CASE_FIXTURE(Theatre, "a coroutine awaits another's result, however many or deep") {
    long long sum = 0;
    StartCoroutine(scene, [&]() -> Coroutine<> {
        for (int i = 0; i < 100'000; ++i) {
            const std::unique_ptr<int> value = co_await AtOnce(1);
            sum += *value;
        }
        sum += co_await Count(100'000);
    });
    CHECK(sum == 100'000);
    StartCoroutine(scene, Count(100'000)).Cancel();
    scene.Update(1);
    CHECK(sum == 200'000);
}

TEST_CASE_FIXTURE(Theatre, "a coroutine waits for one that was started apart, however that ends") {
    const Entity other = scene.CreateEntity();
    const TaskHandle finishes = StartCoroutine(scene, Count(0));
    const TaskHandle dies = After(other, 100, [] {});
    StartCoroutine(actor, [&]() -> Coroutine<> {
        co_await finishes;
        log += "finished ";
        co_await finishes;
        co_await TaskHandle();
        co_await dies;
        log += "died ";
    });
    scene.Update(1);
    scene.Update(1);
    CHECK(Take() == "finished ");
    other.Destroy();
    CHECK(Take().empty());
    scene.Update(1);
    CHECK(Take() == "died ");
}

TEST_CASE_FIXTURE(Theatre, "a disabled owner's coroutine neither starts nor goes on") {
    entity.SetEnabled(false);
    StartCoroutine(actor, [&]() -> Coroutine<> {
        for (;; co_await WaitNextFrame()) {
            log += "x";
        }
    });
    for (const bool enabled : {false, true, true, false, true}) {
        entity.SetEnabled(enabled);
        log += "|";
        scene.Update(1);
    }
    CHECK(Take() == "||x|x||x");
}

TEST_CASE_FIXTURE(Theatre, "an exception reaches the awaiting coroutine, or else the game, and ends only its own") {
    StartCoroutine(scene, [&]() -> Coroutine<> {
        try {
            co_await Throwing();
        } catch (const Accident&) {
            log += "caught ";
        }
    });
    const TaskHandle thrower = StartCoroutine(scene, Throwing());
    const TaskHandle bystander = StartCoroutine(scene, Count(0));
    CHECK_THROWS_AS(scene.Update(1), Accident);
    CHECK((Take() == "caught " && !thrower.IsActive() && bystander.IsActive()));
    scene.Update(1);
    CHECK_FALSE(bystander.IsActive());
}

TEST_CASE_FIXTURE(Theatre, "a coroutine with no owner, used twice, or awaiting itself is misuse") {
    CHECK_MISUSE("Give it an owner", StartCoroutine(Throwing()));
    Coroutine<int> once = Count(0);
    const auto start = [&] { return StartCoroutine(scene, std::move(once)); };
    start();
    CHECK_MISUSE("started or awaited already", start());
    TaskHandle self;
    self = StartCoroutine(scene, [&]() -> Coroutine<> {
        co_await WaitNextFrame();
        co_await self;
    });
    CHECK_MISUSE("its own end", scene.Update(1));
}

TEST_CASE_FIXTURE(Theatre, "a loop on an event misses none when an earlier listener publishes another") {
    EventChannel& events = scene.GetEvents();
    const Subscription chain = events.Subscribe<Number>([&](const Number& n) {
        if (n.value > 1) {
            events.Publish(Number{n.value - 1});
        }
    });
    StartCoroutine(actor, [&]() -> Coroutine<> {
        for (int i = 0; i < 4; ++i) {
            const Number heard = co_await WaitForEvent<Number>();
            log += std::to_string(heard.value);
        }
        co_await WaitSeconds(1);
        log += "slept";
    });
    events.Publish(Number{3});
    CHECK(Take() == "123");
    events.Publish(Number{2});
    CHECK(Take() == "1");
    scene.Update(1);
    CHECK(Take() == "slept");
}
