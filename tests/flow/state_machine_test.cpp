#include "../support/warnings.hpp"
#include "machine_fixture.hpp"

#include <string>
#include <vector>

using namespace troupe;
using namespace test;

TEST_CASE_FIXTURE(Machines, "the first state starts with the script; a transition stops, starts, then ticks") {
    bool go = false;
    const StateMachine& machine =
        Start({.states = {State("A"), State("B")}, .transitions = {{"A", "B", {[&] { return go; }}}}});
    CHECK(Take() == "+A");
    CHECK(Tick() == "A");
    go = true;
    CHECK(Tick() == "-A +B B");
    CHECK((machine.GetState() == "B" && machine.IsIn("B") && !machine.IsIn("A")));
}

TEST_CASE_FIXTURE(Machines, "of two transitions that are true at once only the first fires, by priority") {
    Start({.states = {State("A"), State("B"), State("C"), State("D")},
           .transitions = {{"A", "B"}, {"A", "C"}, {"B", "A"}, {"B", "D", {}, 1}}});
    CHECK(Tick() == "-A +B B");
    CHECK(Tick() == "-B +D D");
}

TEST_CASE_FIXTURE(Machines, "a transition to the same state stops it, starts it, and resets its time") {
    const StateMachine& machine = Start({.states = {State("A")}, .transitions = {{"A", "A", {When::After(2)}}}});
    CHECK((Tick() == "A" && machine.GetTimeInState() == 1));
    CHECK((Tick() == "-A +A A" && machine.GetTimeInState() == 0));
    CHECK(Tick() == "A");
}

TEST_CASE_FIXTURE(Machines, "a transition from any state does not restart its target") {
    Start({.states = {State("A"), State("Dead")}, .transitions = {{AnyState, "Dead"}}});
    CHECK(Tick() == "-A +Dead Dead");
    CHECK(Tick() == "Dead");
}

TEST_CASE_FIXTURE(Machines, "what a start action asks for comes in order, one in each later tick") {
    on["+B"] = [&] {
        Machine().GoTo("D");
        Machine().GoTo("C");
    };
    Start({.states = {State("A"), State("B"), State("C"), State("D")}, .transitions = {{"A", "B"}}});
    CHECK(Tick() == "-A +B B");
    CHECK(Tick() == "-B +D D");
    CHECK(Tick() == "-D +C C");
    CHECK(Tick() == "C");
}

TEST_CASE_FIXTURE(Machines, "two states that ask for each other for ever make one transition in each tick") {
    on["+A"] = [&] { Machine().GoTo("B"); };
    on["+B"] = [&] { Machine().GoTo("A"); };
    Start({.states = {State("A"), State("B")}});
    CHECK(Take() == "+A");
    CHECK(Tick() == "-A +B B");
    CHECK(Tick() == "-B +A A");
}

TEST_CASE_FIXTURE(Machines, "requests are granted in order, ahead of declared transitions, and do not pile up") {
    StateMachine& machine =
        Start({.states = {State("A"), State("B"), State("C"), State("Z")}, .transitions = {{AnyState, "Z"}}});
    for (const char* state : {"B", "B", "C", "A", "B", "A", "C"}) {
        machine.GoTo(state);
    }
    std::string visited;
    for (int i = 0; i < 5; ++i) {
        Tick();
        visited += machine.GetState();
    }
    CHECK(visited == "BCACZ");
    CHECK_MISUSE("GoTo: unknown state \"z\". Did you mean \"Z\"?", machine.GoTo("z"));
}

TEST_CASE_FIXTURE(Machines, "nested states start from the outside in, and stop from the inside out") {
    MachineDefinition outer{.states = {State("Fight"), State("Rest")},
                            .transitions = {{"Fight", "Rest", {When::After(3)}, 1}, {"Rest", "Fight/Fire"}}};
    const StateMachine& machine = Start(outer.Nest(
        "Fight", {.states = {State("Aim"), State("Fire")}, .transitions = {{AnyState, "Fire", {When::After(2)}}}}));
    CHECK(Take() == "+Fight +Aim");
    CHECK((machine.GetState() == "Fight/Aim" && machine.IsIn("Fight")));
    CHECK(Tick() == "Fight Aim");
    CHECK(Tick() == "-Aim +Fire Fight Fire");
    CHECK(Tick() == "-Fire -Fight +Rest Rest"); // by the outer state's own time
    CHECK(Tick() == "-Rest +Fight +Fire Fight Fire");
    CHECK(Tick() == "Fight Fire");
}

TEST_CASE_FIXTURE(Machines, "a machine keeps its timing however deep it is nested") {
    library.AddCondition("Bored", When::After(2));
    for (const StateCondition& bored : {When::After(2), When::Named("Bored")}) {
        MachineDefinition definition{
            .states = {{"Stand"}, {"Yawn"}},
            .transitions = {{"Stand", "Yawn", {When::After(3)}}, {AnyState, "Stand", {bored}}}};
        for (int depth = 0; depth < 3; ++depth) {
            const StateMachine& machine = Start(definition);
            std::string seen;
            for (int tick = 0; tick < 10; ++tick) {
                Tick();
                seen += machine.GetState().ends_with("Yawn") ? 'Y' : '.';
            }
            CHECK(seen == "..YY...YY.");
            CHECK(Mentions(ToDot(machine.GetGraph()), "from any state inside") == (depth != 0));
            scene.Stop();
            entity.RemoveScript<StateMachine>();
            definition = MachineDefinition{.states = {{"Idle"}}}.Nest("Idle", definition);
        }
    }
}

TEST_CASE_FIXTURE(Machines, "a transition to a state that holds its source restarts that state") {
    Start({.states = {State("Out"), State("A", "Out"), State("B", "Out")}, .transitions = {{"A", "B"}, {"B", "Out"}}});
    Tick();
    CHECK(Tick() == "-B -Out +Out +A Out A");
}

TEST_CASE_FIXTURE(Machines, "stop actions run however the machine ends, while the entity is whole") {
    entity.AddComponent<Number>(4);
    on["-Out"] = [&] { log += std::to_string(entity.GetComponent<Number>().value); };
    Start({.states = {State("Out"), State("In", "Out")}});
    Take();
    SUBCASE("by Destroy") {
        entity.Destroy();
    }
    SUBCASE("by Destroy, while disabled") {
        entity.SetEnabled(false);
        entity.Destroy();
    }
    SUBCASE("by RemoveScript") {
        entity.RemoveScript<StateMachine>();
    }
    SUBCASE("by Stop") {
        scene.Stop();
    }
    CHECK(Take() == "-In -Out4");
    on.clear();
    scene.Start();
    CHECK(Take() == (entity.HasScript<StateMachine>() ? "+Out +In" : ""));
}

TEST_CASE("when an action destroys the owner, each started state stops once, and nothing runs afterwards") {
    const std::pair<std::string, std::string> cases[] = {
        {"P", "P -A -P"},
        {"A", "P A -A -P"},
        {"-A", "P A -A -P"},
        {"-P", "P A -A -P"},
        {"+Q", "P A -A -P +Q -Q"},
        {"+B", "P A -A -P +Q +B -B -Q"},
        {"Q", "P A -A -P +Q +B Q -B -Q"},
    };
    for (const auto& [action, expected] : cases) {
        Machines m;
        m.on[action] = [&m] { m.entity.Destroy(); };
        m.Start({.states = {m.State("P"), m.State("A", "P"), m.State("Q"), m.State("B", "Q")},
                 .transitions = {{"A", "B", {When::After(2)}}}});
        m.Take();
        for (int i = 0; i < 4; ++i) {
            m.scene.Update(1);
        }
        CHECK(m.Take() == expected);
    }
}

TEST_CASE("when a timer or a coroutine destroys the owner, its states stop once, and nothing runs afterwards") {
    for (const bool byTimer : {true, false}) {
        Machines m;
        m.Start({.phase = Phase::LateUpdate, .states = {m.State("P"), m.State("A", "P")}});
        if (byTimer) {
            Every(m.entity, 0.25, [&m] { m.entity.Destroy(); });
        } else {
            StartCoroutine(m.entity, [&m]() -> Coroutine<> {
                co_await WaitSeconds(0.25);
                m.entity.Destroy();
                co_await WaitNextFrame();
                m.log += " resumed";
            });
        }
        After(m.entity, 0.5, [&m] { m.log += " fired"; });
        CHECK(m.Tick() == "-A -P");
        CHECK(m.Tick().empty());
    }
}

TEST_CASE_FIXTURE(Machines, "a condition may destroy the owner") {
    Start({.states = {State("A"), State("B")},
           .transitions = {{"A", "B", {[](Entity self) { return self.Destroy(), true; }}}}});
    CHECK(Tick() == "-A");
}

TEST_CASE("a transition that an action's exception interrupts is completed in the next tick") {
    for (const char* action : {"-A", "+Q"}) {
        Machines m;
        m.on[action] = [] { throw Accident(); };
        m.Start({.states = {m.State("A"), m.State("Q"), m.State("B", "Q")}, .transitions = {{"A", "B"}}});
        CHECK_THROWS_AS(m.scene.Update(1), Accident);
        m.scene.Update(1);
        CHECK(m.Take() == "+A -A +Q +B Q B");
    }
}

TEST_CASE_FIXTURE(Machines, "a machine stands still while disabled or paused, and ticks in its own phase") {
    const StateMachine& machine = Start({.phase = Phase::FixedUpdate, .states = {State("A")}});
    scene.SetFixedStep(1);
    CHECK(Tick(2) == "A A");
    entity.SetEnabled(false);
    CHECK(Tick().empty());
    entity.SetEnabled(true);
    scene.SetPaused(true);
    CHECK(Tick().empty());
    scene.SetPaused(false);
    CHECK((Tick() == "A" && machine.GetTimeInState() == 3));
}

TEST_CASE_FIXTURE(Machines, "an action gets what its parameters ask for, and is skipped if a component is missing") {
    struct Walker : ScriptableEntity {
        void Walk(Timestep dt, Position& p) const { p.x += speed * dt; }
        float speed = 3;
    };
    const auto all = [&](Scene& s, Entity e, EntityId id, float dt, const Position& p, Tag* tag) {
        CHECK((&s == &scene && e == entity && id == entity.GetId() && dt == 2 && tag == nullptr));
        log += std::to_string(static_cast<int>(p.x));
    };
    Start({.states = {{.name = "Out", .tick = &Walker::Walk}, {.name = "In", .parent = "Out", .tick = all}}});
    scene.CreateEntity().AddScript<Walker>();
    CHECK(Tick(2).empty());
    entity.AddComponent<Position>();
    CHECK(Tick(2) == "0");
    entity.AddScript<Walker>();
    CHECK(Tick(2) == "6");
}

TEST_CASE_FIXTURE(Machines, "an entity has one machine for each tag") {
    entity.AddScript<BasicStateMachine<Tag>>(StateGraph::Build({.states = {State("X")}}).Value());
    Start({.states = {State("A")}});
    CHECK(Tick() == "X A");
}

TEST_CASE_FIXTURE(Machines, "graphs that no entity runs any more are let go") {
    for (int i = 0; i < 100; ++i) {
        entity.RemoveScript<StateMachine>();
        Start({.states = {{.name = "A", .tick = [counted = Counted()] {}}}});
        Tick();
    }
    CHECK(Counted::living <= 20);
    CHECK(Machine().GetState() == "A");
}

TEST_CASE_FIXTURE(Machines, "graphs tick in the order they began, and each is found again after others are let go") {
    constexpr int Count = 100;
    std::vector<int> ticks;
    std::vector<StateGraph> graphs;
    std::vector<Entity> runners;
    for (int i = 0; i < Count; ++i) {
        graphs.push_back(
            StateGraph::Build({.states = {{.name = "A", .tick = [&ticks, i] { ticks.push_back(i); }}}}).Value());
        runners.push_back(scene.CreateEntity());
        runners.back().AddScript<StateMachine>(graphs.back());
    }
    scene.Start();
    for (std::size_t i = 1; i < runners.size(); i += 2) {
        runners[i].Destroy();
    }
    Tick();
    // A graph that is found keeps its turn, and one that was let go comes last.
    for (const StateGraph& graph : graphs) {
        scene.CreateEntity().AddScript<StateMachine>(graph);
    }
    std::vector<int> expected;
    for (int i = 0; i < Count; i += 2) {
        expected.insert(expected.end(), 2, i);
    }
    for (int i = 1; i < Count; i += 2) {
        expected.push_back(i);
    }
    ticks.clear();
    Tick();
    CHECK(ticks == expected);
}

TEST_CASE("a library copies and moves as a value, and each kind of name is apart") {
    using Names = std::vector<std::string>;
    MachineLibrary first;
    first.AddAction("go", [] {}).AddCondition("go", When::After(1)).AddTarget("go", [] { return EntityId(); });
    MachineLibrary second = first;
    second.AddAction("stay", [] {});
    CHECK(first.GetActionNames() == Names{"go"});
    first = second;
    const MachineLibrary third = std::move(second);
    CHECK(first.GetActionNames() == Names{"go", "stay"});
    CHECK(third.GetActionNames() == Names{"go", "stay"});
    CHECK(third.GetConditionNames() == Names{"go"});
    CHECK(third.GetTargetNames() == Names{"go"});
    CHECK(MachineLibrary().GetTargetNames().empty());
}

TEST_CASE("many machines of one graph each behave as one alone would, while actions destroy and disable others") {
    struct Model {
        int state = -1;
        int fuel = 0;
        int ticks = 0;
    };
    for (std::uint64_t seed = 0; seed < Seeds(5); ++seed) {
        Random random(seed);
        int running = 0;
        std::vector<Entity> entities;
        Scene scene;
        MachineDefinition definition;
        for (int state = 0; state < 3; ++state) {
            const auto start = [&, state](Model& m) {
                REQUIRE(std::exchange(m.state, state) == -1);
                m.fuel = 1 + static_cast<int>(random.Below(5));
                ++running;
            };
            const auto tick = [&, state](Entity self, Model& m) {
                REQUIRE((self.IsEnabled() && m.state == state && m.fuel-- > 0));
                ++m.ticks;
                if (const Entity other = entities[random.Below(entities.size())]; other && random.OneIn(30)) {
                    random.OneIn(2) ? other.Destroy() : other.SetEnabled(false);
                }
            };
            const auto stop = [&, state](Model& m) {
                REQUIRE(std::exchange(m.state, -1) == state);
                --running;
            };
            definition.states.push_back({std::to_string(state), "", start, tick, stop});
            definition.transitions.push_back(
                {std::to_string(state), std::to_string((state + 1) % 3), {[](const Model& m) { return m.fuel == 0; }}});
        }
        const StateGraph graph = StateGraph::Build(definition).Value();
        for (int i = 0; i < 1000; ++i) {
            entities.push_back(scene.CreateEntity());
            entities.back().AddComponent<Model>();
            entities.back().AddScript<StateMachine>(graph);
        }
        for (int frame = 0; frame < 20; ++frame) {
            scene.Update(1);
        }
        scene.Each([](const Model& m) { REQUIRE(m.ticks == 20); });
        CHECK(static_cast<std::size_t>(running) == scene.GetRegistry().Size());
        scene.Clear();
        CHECK(running == 0);
    }
}

TEST_CASE_FIXTURE(Machines, "a stop action reads its state's time when the machine ends too") {
    std::vector<double> times;
    const auto note = [&](const StateMachine& machine) { times.push_back(machine.GetTimeInState()); };
    Start({.states = {{.name = "Out", .stop = note}, {"A", "Out"}, {.name = "B", .parent = "Out", .stop = note}},
           .transitions = {{"A", "B", {When::After(2)}}}});
    Tick(2);
    Tick(3);
    entity.Destroy();
    CHECK(times == std::vector<double>{3, 5});
}

TEST_CASE_FIXTURE(Machines,
                  "an event that has fired a transition is spent, though another machine's condition throws") {
    bool fail = true;
    const auto risky = [&] { return std::exchange(fail, false) ? throw Accident() : false; };
    Start({.states = {State("A"), State("B"), State("C")},
           .transitions = {{"A", "B", {When::Event<Tag>()}}, {"A", "C", {risky}}, {"B", "C", {When::Event<Tag>()}}}});
    scene.CreateEntity().AddScript<StateMachine>(Machine().GetGraph());
    scene.GetEvents().Publish(entity, Tag{});
    CHECK_THROWS_AS(Tick(), Accident);
    Tick();
    Tick();
    CHECK(Machine().GetState() == "B");
}

TEST_CASE_FIXTURE(Machines, "a machine that another disables before its turn keeps the event that it has heard") {
    Start({.states = {State("Boss"), State("A"), State("B")}, .transitions = {{"A", "B", {When::Event<Tag>()}}}});
    const Entity other = scene.CreateEntity();
    other.AddScript<StateMachine>(Machine().GetGraph()).GoTo("A");
    Tick();
    scene.GetEvents().Publish(other, Tag{});
    on["Boss"] = [&] { other.SetEnabled(false); };
    Tick();
    on.clear();
    other.SetEnabled(true);
    Tick();
    CHECK(other.GetScript<StateMachine>().GetState() == "B");
}

TEST_CASE_FIXTURE(Machines, "an action may grow the storage of the components that it takes") {
    const auto tick = [&](Number& number) {
        ++number.value;
        scene.GetRegistry().Reserve<Number>(1'000'000);
    };
    Start({.states = {{.name = "A", .tick = tick}}});
    const Entity other = scene.CreateEntity();
    other.AddScript<StateMachine>(Machine().GetGraph());
    entity.AddComponent<Number>();
    other.AddComponent<Number>();
    Tick();
    CHECK(other.GetComponent<Number>().value == 1);
}

TEST_CASE_FIXTURE(Machines, "machines and timers follow their entity's switch, whoever throws on hearing of it") {
    struct Touchy : ScriptableEntity {
        static void OnEnable() { throw Accident(); }
        static void OnDisable() { throw Accident(); }
    };
    const Entity parent = scene.CreateEntity();
    entity.SetParent(parent);
    SUBCASE("a hook") {
        parent.AddScript<Touchy>();
    }
    SUBCASE("listeners") {
        for (const Entity each : {parent, parent, entity}) {
            const auto listener = [](const Scene::LifecycleEvent& event) {
                event.kind != Scene::LifecycleEvent::Kind::ScriptEnded ? throw Accident() : void();
            };
            scene.GetEvents().Subscribe<Scene::LifecycleEvent>(each, listener).Detach();
        }
    }
    const TaskHandle timer = After(entity, 2, [this] { log += " timer"; });
    Start({.states = {State("A")}});
    // In the phase of the machine's tick, so that nothing can catch up in between.
    const auto flip = [&](Scene&, Timestep) { CHECK_THROWS_AS(parent.SetEnabled(!parent.IsEnabled()), Accident); };
    scene.AddSystem(Phase::Update, flip, -1);
    CHECK(Tick() == "");
    CHECK(Tick() == "A");
    CHECK(Machine().GetTimeInState() == 1);
    CHECK(Tick() == "");
    CHECK(Mentions(Tick(), "timer"));
    CHECK_FALSE(timer.IsActive());
}

TEST_CASE_FIXTURE(Machines, "an inherited member function, which cannot find its entity's script, is warned of once") {
    struct Walker : ScriptableEntity {
        void Walk() { ++steps; }
        int steps = 0;
    };
    struct Runner : Walker {};
    entity.AddScript<Runner>();
    Start({.states = {{.name = "A", .tick = &Runner::Walk}}});
    CHECK(Mentions(WarningsOf([this] { Tick(); }), "Walker"));
    CHECK(WarningsOf([this] { Tick(); }).empty());

    entity.RemoveScript<StateMachine>();
    scene.CreateEntity().AddScript<Walker>(); // the class is in use, so an entity that lacks it is nothing odd
    Start({.states = {{.name = "A", .tick = &Walker::Walk}}});
    CHECK(WarningsOf([this] { Tick(); }).empty());
}
