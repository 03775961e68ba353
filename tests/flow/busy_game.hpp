#pragma once

#include "../support/support.hpp"

#include <troupe/flow.hpp>

#include <array>

// A few seconds of a game that uses every part of a scene that allocates.
namespace busy {
namespace { // NOLINT(cert-dcl59-cpp): the UBSan of clang 14 cannot compile a coroutine that several files may define

using namespace troupe;

struct Wave {};

struct Score {
    int timers = 0;
    int coroutines = 0;
    int starts = 0;
    int stops = 0;
};

inline Coroutine<int> Pause(Entity /*owner*/) {
    co_await WaitSeconds(0.1);
    co_return 1;
}

struct Actor : ScriptableEntity {
    void OnCreate() {
        Subscribe<Wave>(GetEntity(), [](const Wave&) {});
        Every(*this, 0.2, [this] { ++GetResource<Score>().timers; });
        StartCoroutine(Act());
    }

    Coroutine<> Act() {
        GetResource<Score>().coroutines += co_await Pause(GetEntity());
        co_await WaitForEvent<Wave>();
        GetEntity().DestroyLater();
    }
};

inline StateGraph MakeGraph(Score& score) {
    return StateGraph::Build(
               {.states = {{.name = "Idle", .start = [&score] { ++score.starts; }, .stop = [&score] { ++score.stops; }},
                           {.name = "Alert"}},
                .transitions = {{"Idle", "Alert", {When::Event<Wave>()}}}})
        .Value();
}

/// `step(action)` runs each part, so that a test may go on after one has failed.
template <class Step>
void Play(Scene& scene, const StateGraph& graph, int actors, const Step& step) {
    const std::array<int, 32> large{};
    step([&] {
        scene.SetSystemName(scene.AddSystem(Phase::Update, [large](Scene&, Timestep) { (void)large; }),
                            "a name that is too long for a small string");
    });
    Entity previous;
    for (int i = 0; i < actors; ++i) {
        step([&] {
            const Entity entity = scene.CreateEntity("Actor");
            entity.AddComponent<test::Number>(-i);
            entity.AddScript<Actor>();
            entity.AddScript<StateMachine>(graph);
            entity.SetParent(i % 2 == 0 ? Entity() : previous ? previous : Entity());
            previous = entity;
        });
    }
    step([&] {
        StartCoroutine(scene, [&scene]() -> Coroutine<> {
            co_await After(scene, 0.5, [] {});
            scene.GetEvents().Enqueue(Wave{});
        });
    });
    for (int frame = 0; frame < 8; ++frame) {
        step([&] { scene.Update(0.1); });
        step([&] { previous ? previous.SetEnabled(frame % 2 == 1) : void(); });
        step([&] {
            scene.GetRegistry().Sort<test::Number>(
                [large](test::Number a, test::Number b) { return a.value + large[0] < b.value; });
        });
    }
}

} // namespace
} // namespace busy
