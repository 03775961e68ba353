// The work that machines do, where there are many graphs.
#include "../support/test_memory.hpp"
#include "../support/work.hpp"

#include <troupe/flow.hpp>

#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct Bell {};

/// Each entity has a graph of its own, which counts the events that it has acted on.
struct Loners {
    Entity Spawn(const StateCondition& when = When::Event<Bell>(), Phase phase = Phase::Update) {
        const Entity entity = all.emplace_back(scene.CreateEntity());
        entity.AddComponent<Number>(-1);
        entity.AddScript<StateMachine>(
            StateGraph::Build({.phase = phase,
                               .states = {{.name = "A", .start = [](Number& heard) { ++heard.value; }}},
                               .transitions = {{"A", "A", {when}}}},
                              library)
                .Value());
        return entity;
    }

    void SpawnMany(int count) {
        for (int i = 0; i < count; ++i) {
            Spawn();
        }
        scene.Update(0);
    }

    template <class Action>
    std::uint64_t StepsOf(Action action) {
        return WorkOf(scene.GetRegistry(), action).steps;
    }

    static int Heard(Entity entity) { return entity.GetComponent<Number>().value; }

    MachineLibrary library;
    TestMemory memory;
    Scene scene{memory};
    EventChannel& events = scene.GetEvents();
    std::vector<Entity> all;
};

} // namespace

TEST_CASE_FIXTURE(Loners, "an addressed event reaches its machine, and does not go through the other graphs") {
    SpawnMany(300);
    for (std::size_t i = 0; i < all.size(); i += 3) {
        REQUIRE(StepsOf([&] { events.Publish(all[i], Bell{}); }) < 20);
    }
    scene.Update(0);
    events.Publish(Bell{});
    scene.Update(0);
    for (std::size_t i = 0; i < all.size(); ++i) {
        REQUIRE(Heard(all[i]) == (i % 3 == 0 ? 2 : 1));
    }
}

TEST_CASE_FIXTURE(Loners, "a named event does not go through the graphs that wait for other names") {
    NamedEvents names;
    library.UseEvents(names);
    for (int i = 0; i < 200; ++i) {
        const std::string name = i < 100 ? std::to_string(i) : "all";
        names.Declare(name).Value();
        Spawn(When::Event(name));
    }
    scene.Update(0);
    CHECK(StepsOf([&] { names.Publish(events, "7").Value(); }) == 1);
    CHECK(StepsOf([&] { names.Publish(events, all[150], "all").Value(); }) < 20);
    names.Publish(events, all[160], "8").Value();
    scene.Update(0);
    names.Publish(events, "all").Value();
    scene.Update(0);
    for (std::size_t i = 0; i < all.size(); ++i) {
        REQUIRE(Heard(all[i]) == (i == 7 || i == 150 ? 1 : 0) + (i >= 100 ? 1 : 0));
    }
}

TEST_CASE_FIXTURE(Loners, "a listener that is older than a machine can keep an addressed event from it") {
    SpawnMany(40);
    const Entity shielded = Spawn();
    const Entity late = Spawn();
    const auto stop = [](const Bell&) { return Propagation::Stop; };
    events.Subscribe<Bell>(shielded, stop).Detach();
    scene.Update(0);
    events.Subscribe<Bell>(late, stop).Detach();
    events.Publish(shielded, Bell{});
    events.Publish(late, Bell{});
    scene.Update(0);
    CHECK((Heard(shielded) == 0 && Heard(late) == 1));
}

TEST_CASE_FIXTURE(Loners, "a frame and an event for all pass over the graphs that have no enabled machine") {
    SpawnMany(5000);
    for (std::size_t i = 0; i < all.size(); ++i) {
        i % 1000 == 999 ? void() : i % 3 == 0 ? all[i].Destroy() : all[i].SetEnabled(false);
    }
    CHECK(StepsOf([&] { scene.Update(0); }) == 5);
    events.Publish(Bell{});
    CHECK(StepsOf([&] { events.Publish(Bell{}); }) < 25);
    all[4001].SetEnabled(true);
    CHECK(StepsOf([&] { scene.Update(0); }) == 6);
    CHECK((Heard(all[4999]) == 1 && Heard(all[4001]) == 0));
    events.Publish(Bell{});
    scene.Update(0);
    CHECK((Heard(all[4001]) == 1 && Heard(all[4000]) == 0));
}

TEST_CASE_FIXTURE(Loners, "a phase passes over the graphs of other phases") {
    SpawnMany(50);
    Spawn(When::Event<Bell>(), Phase::FixedUpdate);
    scene.Update(0);
    CHECK(StepsOf([&] { scene.RunPhase(Phase::FixedUpdate, 1); }) == 1);
}

TEST_CASE_FIXTURE(Loners, "machines go on hearing while other graphs come and go, and those leave nothing behind") {
    std::size_t held = 0;
    for (int round = 0; round < 6; ++round) {
        SpawnMany(200);
        for (std::size_t i = 0; i < all.size(); ++i) {
            i != 100 ? all[i].Destroy() : void();
        }
        const Entity kept = all[100];
        all = {kept};
        scene.Update(0);
        events.Publish(kept, Bell{});
        scene.Update(0);
        events.Publish(Bell{});
        scene.Update(0);
        CHECK(Heard(kept) == 2);
        held = round == 1 ? memory.bytesHeld : held;
    }
    CHECK(memory.bytesHeld <= held + held / 4);
}

TEST_CASE_FIXTURE(Loners, "a filter may destroy or disable other machines, and publish, during an event for all") {
    SpawnMany(30);
    bool first = true;
    Spawn(When::Event<Bell>([&](const Bell&) {
        if (std::exchange(first, false)) {
            all[31].Destroy();
            all[32].SetEnabled(false);
            events.Publish(Bell{});
        }
        return true;
    }));
    SpawnMany(3);
    events.Publish(Bell{});
    all[32].SetEnabled(true);
    scene.Update(0);
    CHECK((Heard(all[30]) == 1 && Heard(all[32]) == 0 && Heard(all[33]) == 1));
}

TEST_CASE_FIXTURE(Loners, "a graph gives back the seats of a crowd that has gone") {
    const StateGraph graph = Spawn().GetScript<StateMachine>().GetGraph();
    for (int i = 0; i < 8000; ++i) {
        all.push_back(scene.CreateEntity());
        all.back().AddComponent<Number>(-1);
        all.back().AddScript<StateMachine>(graph);
    }
    scene.SetAutoCompact(false);
    scene.Update(0);
    for (std::size_t i = 0; i < all.size(); ++i) {
        i % 4000 != 0 ? all[i].Destroy() : void();
    }
    const std::size_t before = memory.bytesHeld;
    events.Publish(all[4000], Bell{});
    scene.Update(0);
    CHECK(memory.bytesHeld + 100'000 < before);
    events.Publish(Bell{});
    scene.Update(0);
    CHECK((Heard(all[4000]) == 2 && Heard(all[8000]) == 1));
}

TEST_CASE("many graphs outlast a refusal of any one allocation") {
    for (std::size_t granted = 0, refusals = 1; refusals != 0; ++granted) {
        Loners loners;
        for (int i = 0; i < 20; ++i) {
            loners.Spawn();
        }
        loners.memory.RefuseAfter(granted, 1);
        (void)Succeeds([&] { loners.scene.Update(0); });
        refusals = loners.memory.refusals;
        loners.memory.GrantAll();
        loners.scene.Update(0);
        int heard = 0;
        for (const Entity entity : loners.all) {
            loners.events.Publish(entity, Bell{});
        }
        loners.scene.Update(0);
        loners.scene.Each([&](const Number& number) { heard += number.value == 1 ? 1 : 0; });
        REQUIRE(heard >= 19);
    }
}

TEST_CASE_FIXTURE(Loners,
                  "machines that are spread thinly over many states each tick once, in the order of the states") {
    std::vector<int> ticked;
    MachineDefinition definition;
    for (int i = 0; i < 1024; ++i) {
        definition.states.push_back({.name = std::to_string(i), .tick = [&ticked, i] { ticked.push_back(i); }});
    }
    const StateGraph graph = StateGraph::Build(definition).Value();
    for (const int state : {1023, 15, 500, 16, 31, 0, 500}) {
        scene.CreateEntity().AddScript<StateMachine>(graph).GoTo(std::to_string(state));
    }
    scene.Update(0);
    ticked.clear();
    scene.Update(0);
    CHECK(ticked == std::vector{0, 15, 16, 31, 500, 500, 1023});
}
