#include "machine_fixture.hpp"

#include <limits>
#include <string>

using namespace troupe;
using namespace test;

namespace {

/// A machine that restarts its one state whenever the conditions hold.
struct Conditions : Machines {
    void Watch(std::vector<StateCondition> when) {
        scene.Stop();
        entity.RemoveScript<StateMachine>();
        Start({.states = {State("A")}, .transitions = {{"A", "A", std::move(when)}}});
    }

    bool Fires() { return Tick() != "A"; }

    /// `x` for each frame in which it fires.
    std::string Play(ScriptedInput& input) {
        InputState state;
        const Input::Scope scope(state);
        std::string fired;
        while (!input.IsFinished()) {
            Input::Poll(input);
            fired += Fires() ? 'x' : '.';
        }
        return fired;
    }

    std::string ErrorOf(MachineDefinition definition) const {
        const Result<StateGraph> built = StateGraph::Build(std::move(definition), library);
        return built ? "built" : built.Error().ToString();
    }

    std::string ErrorOf(StateCondition condition) const {
        return ErrorOf({.states = {{"A"}}, .transitions = {{"A", "A", {When::After(1), std::move(condition)}}}});
    }
};

} // namespace

TEST_CASE_FIXTURE(Conditions, "keys, mouse buttons and actions are conditions") {
    ActionMap actions;
    actions.Add("Jump", {Key::Space});
    library.UseActions(actions);
    const std::pair<StateCondition, std::string> cases[] = {
        {When::JustPressed(Key::Space), ".x..."},   {When::JustReleased(Key::Space), "...x."},
        {When::ActionJustPressed("Jump"), ".x..."}, {When::ActionJustReleased("Jump"), "...x."},
        {When::Pressed(Key::Space), ".x..."},       {When::Held(Key::Space), ".xx.."},
        {When::Released(Key::Space), "...x."},      {!When::Held(Key::Space), "x..xx"},
        {When::ActionPressed("Jump"), ".x..."},     {When::ActionHeld("Jump"), ".xx.."},
        {When::ActionReleased("Jump"), "...x."},    {When::Pressed(MouseButton::Left), "....x"},
    };
    for (const auto& [condition, expected] : cases) {
        Watch({condition});
        ScriptedInput input;
        input.Wait().Press(Key::Space).Wait(2).Release(Key::Space).Wait().Tap(MouseButton::Left);
        CHECK(Play(input) == expected);
    }
}

TEST_CASE_FIXTURE(Conditions,
                  "an event counts once, if it is addressed to the entity or to none, and passes the filter") {
    Watch({When::Event<Number>([this](Entity self, const Number& n) { return self == entity && n.value > 0; })});
    EventChannel& events = scene.GetEvents();
    events.Publish(scene.CreateEntity(), Number{1});
    events.Publish(entity, Number{0});
    CHECK_FALSE(Fires());
    events.Publish(entity, Number{1});
    CHECK((Fires() && !Fires()));
    events.Publish(Number{1});
    CHECK((Fires() && !Fires()));
    entity.SetEnabled(false);
    events.Publish(entity, Number{1});
    entity.SetEnabled(true);
    CHECK_FALSE(Fires());
}

TEST_CASE_FIXTURE(Conditions, "an event that an action publishes, or that a request holds up, counts in a later tick") {
    on["+B"] = [&] { scene.GetEvents().Publish(entity, Tag{}); };
    Start({.states = {State("A"), State("B"), State("C")},
           .transitions = {{"A", "B"}, {"B", "C", {When::Event<Tag>()}}}});
    Tick();
    on.clear();
    Machine().GoTo("B");
    CHECK(Tick() == "-B +B B");
    CHECK(Tick() == "-B +C C");
}

TEST_CASE_FIXTURE(Conditions, "a named event is a condition") {
    NamedEvents names;
    names.Declare("Alarm").Value();
    names.Declare("Lunch").Value();
    library.UseEvents(names);
    Watch({When::Event("Alarm")});
    names.Publish(scene.GetEvents(), "Lunch").Value();
    CHECK_FALSE(Fires());
    names.Publish(scene.GetEvents(), "Alarm").Value();
    CHECK(Fires());
    CHECK(Mentions(ErrorOf(When::Event("Alram")), "Did you mean \"Alarm\"?"));
}

TEST_CASE_FIXTURE(Conditions, "distance is to an entity of that name, or to the machine's own target") {
    struct Hunter {
        Entity prey;
    };
    library.UsePosition<Position>().AddTarget("Prey", [](const Hunter& hunter) { return hunter.prey; });
    entity.AddComponent<Position>(3, 4);
    Watch({When::Near("Player", 5)});
    CHECK_FALSE(Fires());
    const Entity player = scene.CreateEntity("Player");
    player.AddComponent<Position>();
    CHECK(Fires());
    player.GetComponent<Position>().x = -0.1F;
    CHECK_FALSE(Fires());

    Watch({!When::Near("Prey", 6)});
    CHECK(Fires());
    entity.AddComponent<Hunter>(player);
    CHECK_FALSE(Fires());
}

TEST_CASE_FIXTURE(Conditions, "position is a condition, and every condition of a transition must hold") {
    constexpr double far = std::numeric_limits<double>::infinity();
    library.UsePosition([](const Number& n) { return MachinePoint{0, static_cast<double>(n.value)}; });
    Watch({When::Inside({-far, -far}, {far, 0}), When::After(3)});
    int& height = entity.AddComponent<Number>(0).value;
    CHECK((!Fires() && !Fires() && Fires()));
    height = 1;
    CHECK((!Fires() && !Fires() && !Fires()));
}

TEST_CASE_FIXTURE(Conditions, "a box limits z only on the sides that give one") {
    library.UsePosition([](const Number& n) { return MachinePoint{1, 1, static_cast<double>(n.value)}; });
    entity.AddComponent<Number>();
    const auto heldAt = [&](const StateCondition& box) {
        Watch({box});
        std::string held;
        for (const int z : {-5, 0, 5}) {
            entity.GetComponent<Number>().value = z;
            held += Fires() ? 'x' : '.';
        }
        return held + " " + DescribeCondition(box);
    };
    CHECK(heldAt(When::Inside({0, 0}, {8, 4})) == "xxx inside (0, 0) to (8, 4)");
    CHECK(heldAt(When::Inside({0, 0, 0}, {8, 4})) == ".xx inside (0, 0, 0) to (8, 4)");
    CHECK(heldAt(When::Inside({0, 0}, {8, 4, 1})) == "xx. inside (0, 0) to (8, 4, 1)");
    CHECK(heldAt(When::Inside({0, 0, 0}, {8, 4, 0})) == ".x. inside (0, 0, 0) to (8, 4, 0)");
}

TEST_CASE_FIXTURE(Conditions, "actions and conditions are found by name, and a negated name is negated once more") {
    library.AddAction("Bark", [this] { log += "woof"; }).AddCondition("Young", !When::After(2));
    Start({.states = {{"A"}, {.name = "B", .start = "Bark"}}, .transitions = {{"A", "B", {!When::Named("Young")}}}});
    CHECK(Tick().empty());
    CHECK(Tick() == "woof");
    CHECK(library.GetConditionNames() == std::vector<std::string>{"Young"});
    CHECK_MISUSE("AddAction: the name \"Bark\" is empty or taken", library.AddAction("Bark", [] {}));
    CHECK_MISUSE("only another name", library.AddCondition("Alias", When::Named("Young")));
}

TEST_CASE_FIXTURE(Conditions, "a wrong definition is an error that says where and why") {
    library.AddAction("Bark", [] {}).AddCondition("Hungry", [] { return true; });
    CHECK(ErrorOf(MachineDefinition{}) == "states: a machine has from 1 to 1024 states.");
    CHECK(ErrorOf({.states = {{"A"}, {"A"}}}) == "states[1].name: \"A\" is empty, reserved or taken.");
    CHECK(ErrorOf({.states = {{"A", "B"}, {"B", "A"}}}) ==
          "states[0].parent: states are nested in a circle, or over 8 deep.");
    CHECK(ErrorOf({.states = {{.name = "A", .stop = "Brak"}}}) ==
          "states[0].stop: unknown action \"Brak\". Did you mean \"Bark\"?");
    CHECK(ErrorOf({.states = {{"Idle"}}, .transitions = {{"Idle", "Idel"}}}) ==
          "transitions[0].to: unknown state \"Idel\". Did you mean \"Idle\"?");
    CHECK(ErrorOf(When::Named("Hangry")) ==
          "transitions[0].when[1]: unknown condition \"Hangry\". Did you mean \"Hungry\"?");
    CHECK(Mentions(ErrorOf(When::After(-1)), "zero or more"));
    CHECK(Mentions(ErrorOf(When::Pressed({})), "no key or button"));
    CHECK(Mentions(ErrorOf(When::ActionHeld("Jump")), "UseActions"));
    CHECK(Mentions(ErrorOf(When::Event("Alarm")), "UseEvents"));
    CHECK(Mentions(ErrorOf(When::Near("Player", 1)), "UsePosition"));
    library.UsePosition<Position>();
    CHECK(Mentions(ErrorOf(When::Inside({1, 1}, {0, 2})), "low corner"));
    MachineDefinition noisy{.states = {{"A"}}};
    noisy.transitions.resize(64, {"A", "A", {When::Event<Tag>()}});
    CHECK(ErrorOf(noisy) == "built");
    noisy.transitions.push_back(noisy.transitions[0]);
    CHECK(Mentions(ErrorOf(noisy), "at most 64"));
}

TEST_CASE_FIXTURE(Conditions, "dot shows nesting, priorities and conditions, and names stay text") {
    library.AddAction("Bark", [] {});
    const MachineDefinition definition{
        .name = "Dog",
        .states = {{"Out"}, {.name = "\"a\" -> \\N&lt;\xff", .parent = "Out", .tick = "Bark"}, {"Bed"}},
        .transitions = {{"Out", "Bed", {When::After(1.5), !When::Held(Key::W)}}, {AnyState, "Out", {}, 2}}};
    CHECK(ToDot(StateGraph::Build(definition, library).Value()) == R"(digraph "Dog" {
  compound=true;
  node [shape=box, style=rounded];
  top [shape=point];
  subgraph cluster_s0 {
    label="Out"; style=rounded;
    s0 [shape=point];
    s1 [label="\"a\" -> \\N&amp;lt;�\ntick: Bark"];
    s0 -> s1 [label=""];
  }
  s2 [label="Bed"];
  top -> s0 [label="", lhead=cluster_s0, minlen=2];
  s0 -> s2 [label="  after 1.5 s  \n  and W not held  ", ltail=cluster_s0, minlen=2];
  any -> s0 [label="  [2] always  ", lhead=cluster_s0, minlen=2];
  any [label="any state", shape=plaintext];
}
)");
}

TEST_CASE_FIXTURE(Conditions, "a target in another scene is misuse") {
    Scene other;
    Entity prey = other.CreateEntity();
    entity.AddComponent<Position>();
    library.UsePosition<Position>().AddTarget("Prey", [&prey] { return prey; });
    Watch({When::Near("Prey", 1)});
    CHECK_MISUSE("When::Near", Tick());
    prey = Entity();
    CHECK_FALSE(Fires());
    prey = entity;
    CHECK(Fires());
}

TEST_CASE_FIXTURE(Conditions, "using what was lent to the library after it has been destroyed is misuse") {
    {
        ActionMap actions;
        actions.Add("Jump", {Key::Space});
        NamedEvents names;
        names.Declare("Alarm").Value();
        library.UseActions(actions).UseEvents(names);
        Watch({!When::ActionHeld("Jump"), !When::Event("Alarm")});
        actions = ActionMap(actions); // neither a copy's end nor an assignment ends the loan
        CHECK(Fires());
    }
    CHECK_MISUSE("UseActions", Tick());
    CHECK_MISUSE("UseActions", Watch({When::ActionHeld("Jump")}));
    CHECK_MISUSE("UseEvents", Watch({When::Event("Alarm")}));
    Watch({When::After(0)});
    CHECK(Fires());
}
