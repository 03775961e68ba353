#include "../support/heap_counts.hpp"
#include "../support/support.hpp"
#include "../support/test_memory.hpp"
#include "busy_game.hpp"

#include <troupe/flow.hpp>

using namespace troupe;
using namespace test;

namespace {

constexpr int Crowd = 100'000;

Coroutine<> Nap(double seconds, int& wakings) {
    for (;;) {
        co_await WaitSeconds(seconds);
        ++wakings;
    }
}

Coroutine<> Watch(int& frames) {
    for (;;) {
        co_await WaitNextFrame();
        co_await WaitUntil([&frames] { return ++frames % 3 == 0; });
    }
}

} // namespace

TEST_CASE("100,000 three-state machines tick, and change state, with no allocation") {
    int laps = 0;
    const MachineDefinition definition{
        .states = {{.name = "Fill", .tick = [](Number& n) { ++n.value; }},
                   {.name = "Drain", .tick = [](Number& n) { --n.value; }},
                   {.name = "Rest", .stop = [&laps] { ++laps; }}},
        .transitions = {{"Fill", "Drain", {[](const Number& n) { return n.value == 20; }}},
                        {"Drain", "Rest", {[](const Number& n) { return n.value == 0; }}},
                        {"Rest", "Fill", {When::After(10)}}}};
    const StateGraph graph = StateGraph::Build(definition).Value();
    Scene scene;
    scene.SetMaxFixedTicks(1);
    for (int i = 0; i < Crowd; ++i) {
        const Entity entity = scene.CreateEntity();
        entity.AddComponent<Number>(1 + i % 19); // out of step, so that every state is always in use
        entity.AddScript<StateMachine>(graph);
    }
    CHECK(heap::AllocationsOnceSteady([&] { scene.Update(1); }) == 0);
    CHECK(laps == 4 * Crowd);
}

TEST_CASE("frames allocate nothing while 100,000 timers wait and 100,000 coroutines sleep") {
    int calls = 0;
    Scene scene;
    for (int i = 0; i < Crowd; ++i) {
        const Entity entity = scene.CreateEntity();
        After(entity, 60, [&calls] { ++calls; });
        StartCoroutine(entity, Nap(60, calls));
    }
    CHECK(heap::AllocationsOnceSteady([&] { scene.Update(0.02); }) == 0);
    CHECK(calls == 0);
    scene.Update(60);
    CHECK(calls == 2 * Crowd);
}

TEST_CASE("nor do frames in which timers repeat, and coroutines wake and wait again") {
    int calls = 0;
    int wakings = 0;
    int frames = 0;
    Scene scene;
    Every(scene, 0.5, [&calls] { ++calls; });
    StartCoroutine(scene, Nap(0.5, wakings));
    StartCoroutine(scene, Watch(frames));
    CHECK(heap::AllocationsOnceSteady([&] { scene.Update(0.25); }) == 0);
    CHECK(calls == 100);
    CHECK(wakings == 100);
    CHECK(frames == 200);
}

TEST_CASE("a scene with an allocator of its own takes nothing from operator new") {
    TestMemory memory;
    busy::Score score;
    const StateGraph graph = busy::MakeGraph(score);
    const std::size_t before = heap::allocations;
    std::size_t left = 0;
    {
        Scene scene(memory);
        scene.GetRegistry().BindResource(score);
        busy::Play(scene, graph, 3000, [](auto action) { action(); });
        left = scene.GetRegistry().Size();
    }
    CHECK(heap::allocations == before);
    CHECK(score.coroutines == 3000);
    CHECK(score.timers > 3000);
    CHECK(score.stops == 3000);
    CHECK(left == 0);
    CHECK(memory.bytesHeld == 0);
}
