#include "json_fixture.hpp"

#include <troupe/flow.hpp>
#include <troupe/machine_files.hpp>

#include <nlohmann/json.hpp>

#include <string>

using namespace troupe;
using namespace sample;

namespace {

const std::filesystem::path machinePath = TROUPE_TEST_SAMPLES "/version1-machine.json";

struct Machines : Files {
    Machines() {
        actions.Add("Jump");
        events.Declare("Alarm").Value();
        library.UseActions(actions).UseEvents(events).AddCondition("Awake", [] { return true; });
        library.UsePosition([](const Transform& t) { return MachinePoint{t.position.x, t.position.y}; });
        library.AddAction("Shout", [this] { ++shouts; }).AddAction("Run", [](Transform& t) { t.angle += 1; });
    }

    [[nodiscard]] Result<StateGraph> With(const std::string& old, const std::string& with) const {
        return GraphFromJson(Replaced(test::TextOf(machinePath), old, with), library, "guard.json");
    }

    ActionMap actions;
    NamedEvents events;
    MachineLibrary library;
    int shouts = 0;
};

} // namespace

TEST_CASE_FIXTURE(Machines, "a machine of format version 1 opens whole, and runs") {
    const StateGraph graph = LoadGraph(library, machinePath).Value();
    const MachineDefinition& machine = graph.GetDefinition();
    std::string conditions;
    for (const TransitionDefinition& transition : machine.transitions) {
        for (const StateCondition& condition : transition.when) {
            conditions += DescribeCondition(condition) + "; ";
        }
    }
    CHECK(conditions ==
          "within 5 of Hero; Awake; after 1.5 s; not inside (-9, -inf) to (9, 4, 1); LeftAlt+C pressed; X held; "
          "MouseLeft released; Jump pressed; Jump held; Jump released; Alarm; ");
    CHECK(machine.transitions[1].priority == 2);

    scene.CreateEntity("Hero").AddComponent<Transform>();
    const Entity npc = scene.CreateEntity();
    npc.AddComponent<Transform>();
    npc.AddScript<StateMachine>(graph);
    scene.Step();
    CHECK(npc.GetScript<StateMachine>().GetState() == "Chase");
    CHECK(npc.GetComponent<Transform>().angle == 1);
    CHECK(shouts == 1);
    scene.Clear();

    SaveMachine(machine, folder / "again.json").Value();
    const std::string text = test::TextOf(folder / "again.json");
    CHECK(nlohmann::json::parse(text) == nlohmann::json::parse(test::TextOf(machinePath)));
    CHECK(MachineToJson(LoadMachine(folder / "again.json").Value()).Value() == text);
}

TEST_CASE_FIXTURE(Machines, "a fault in a machine file has its line, its path and the nearest name") {
    CHECK_ERROR("guard.json:9: states[2].tick: unknown action \"Rnu\". Did you mean \"Run\"?",
                With("\"Run\"", "\"Rnu\""));
    CHECK_ERROR("guard.json:12: transitions[0].when[1]: unknown condition", With("Awake", "Awak"));
    CHECK_ERROR(":13: transitions[1].when[0].afer: unknown key. Did you mean \"after\"?", With("after", "afer"));
    CHECK_ERROR(":15: transitions[3].when[0].pressed: unknown key or button", With("LeftAlt", "LeftAlf"));
    CHECK_ERROR("phase: unknown phase. Did you mean \"FixedUpdate\"?", With("FixedUpdate", "FixedUpdat"));
    CHECK_ERROR("go together", With(", \"within\": 5.0", ""));
    CHECK_ERROR("exactly one key", With("\"after\": 1.5", "\"after\": 1.5, \"is\": \"Awake\""));
    CHECK_ERROR("priority: expected an integer", With("\"priority\": 2", "\"priority\": 2.5"));
    CHECK_ERROR("inside[1]: expected a list of two or three", With("[9.0, 4.0, 1.0]", "[9]"));
}

TEST_CASE("a machine that holds code is not saved") {
    CHECK_ERROR("states[0].tick: a file cannot hold code", MachineToJson({.states = {{.name = "A", .tick = [] {}}}}));
    CHECK_ERROR("transitions[0].when[0]: a file cannot hold code",
                MachineToJson({.states = {{.name = "A"}}, .transitions = {{"A", "A", {When::Event<Damage>()}}}}));
}

TEST_CASE_FIXTURE(Machines, "a nested machine keeps its timing in a file") {
    MachineDefinition outer{.states = {{"Idle"}}};
    outer.Nest("Idle", {.states = {{"Stand"}, {"Yawn"}},
                        .transitions = {{"Stand", "Yawn", {When::After(3)}}, {AnyState, "Stand", {When::After(2)}}}});
    const std::string text = MachineToJson(outer).Value();
    const StateGraph graph = GraphFromJson(text, library).Value();
    const StateMachine& machine = scene.CreateEntity().AddScript<StateMachine>(graph);
    for (int tick = 0; tick < 4; ++tick) {
        scene.Update(1);
    }
    CHECK(machine.GetState() == "Idle/Yawn");
    CHECK(MachineToJson(graph.GetDefinition()).Value() == text);
    CHECK_ERROR("transitions[1].innermost: expected", GraphFromJson(Replaced(text, "true", "1"), library));
}

TEST_CASE_FIXTURE(Machines, "a corner in a file limits z only if it has three numbers, and is saved as it was read") {
    library.UsePosition([] { return MachinePoint{1, 1, 0.5}; });
    const auto stateWith = [&](const std::string& box) {
        const std::string text = Replaced(R"({"format": "troupe machine", "version": 1,
            "states": [{"name": "Out"}, {"name": "In"}],
            "transitions": [{"from": "Out", "to": "In", "when": [{"inside": BOX}]}]})",
                                          "BOX", box);
        const StateGraph graph = GraphFromJson(text, library).Value();
        const StateMachine& machine = scene.CreateEntity().AddScript<StateMachine>(graph);
        scene.Step();
        const auto saved = nlohmann::json::parse(MachineToJson(graph.GetDefinition()).Value());
        CHECK(saved["transitions"][0]["when"][0]["inside"] == nlohmann::json::parse(box));
        return std::string(machine.GetState());
    };
    CHECK(stateWith("[[0, 0], [8, 4]]") == "In");
    CHECK(stateWith("[[0, 0, 0], [8, 4]]") == "In");
    CHECK(stateWith("[[0, 0], [8, 4, 0]]") == "Out");
    CHECK(stateWith(R"([[0, 0, "-Infinity"], [8, 4, "Infinity"]])") == "In");
}

TEST_CASE_FIXTURE(Files, "a machine that runs another graph than the catalog's is refused on saving") {
    struct Door {};
    const StateGraph guard = StateGraph::Build({.states = {{.name = "Patrol"}}}).Value();
    const StateGraph door = StateGraph::Build({.states = {{.name = "Shut"}}}).Value();
    catalog.AddScript<StateMachine>("GuardMind", guard);
    catalog.AddScript<BasicStateMachine<Door>>("DoorMind", door);
    scene.CreateEntity().AddScript<StateMachine>(guard);
    scene.CreateEntity("Gate").AddScript<BasicStateMachine<Door>>(door);
    Reload();
    CHECK(scene.FindEntityByName("Gate").GetScript<BasicStateMachine<Door>>().GetGraph() == door);
    scene.CreateEntity().AddScript<StateMachine>(door);
    CHECK_ERROR("GuardMind: it was built from other arguments", SceneToJson(scene, catalog));
}
