#include "../reflect/game_types.hpp"
#include "screen.hpp"

#include <troupe/flow.hpp>
#include <troupe/imgui.hpp>
#include <troupe/imgui/detail/value_editor.hpp>

#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct Desk {
    Desk() {
        screen.draw = [this] { toolbar.Draw(editor), panel(); };
    }

    Entity Make(const std::string& name) { return editor.GetScene().CreateEntity(name); }
    Entity Named(const std::string& name) { return editor.GetScene().FindEntityByName(name); }

    Catalog catalog;
    SceneEditor editor{catalog};
    ToolbarPanel toolbar;
    std::function<void()> panel;
    test::Screen screen;
};

struct Tree : Desk {
    Tree() {
        panel = [this] { hierarchy.Draw(editor); };
    }

    HierarchyPanel hierarchy;
};

struct Fields : Desk {
    Fields() {
        panel = [this] { inspector.Draw(editor); };
        editor.Select(hero);
    }

    InspectorPanel inspector;
    Entity hero = Make("Hero");
};

/// Has what a `LuaConsole` has.
struct Parrot {
    struct Reply {
        std::string text;
        bool isError;
    };

    Reply Submit(const std::string& line) { return {"said " + history.emplace_back(line), false}; }
    static std::string_view GetPrompt() { return "> "; }
    [[nodiscard]] const std::vector<std::string>& GetHistory() const { return history; }
    static std::vector<std::string> Complete(const std::string& line) { return {line + "acker", line + "ackle"}; }

    std::vector<std::string> history;
};

} // namespace

TEST_CASE_FIXTURE(Tree, "names are shown as typed, and two entities of one name can both be selected") {
    const Entity odd[] = {Make("%s%n"), Make("a##b"), Make("a###b"), Make("Twin"), Make("Twin")};
    for (std::size_t i = 0; i < std::size(odd); ++i) {
        screen.Click(odd[i].GetName(), i == 4 ? 1 : 0);
        CHECK(editor.GetSelection() == odd[i]);
    }
    InspectorPanel inspector;
    panel = [&] { inspector.Draw(editor); };
    odd[4].SetParent(odd[1]);
    odd[4].AddScript<Follower>().target = odd[0];
    CHECK(screen.Count("parent a##b") == 1);
    CHECK(screen.Count("target %s%n") == 1);
}

TEST_CASE_FIXTURE(Tree, "the hierarchy creates, renames, duplicates, reparents, searches and deletes") {
    screen.Click("New");
    screen.Enter(screen.Find("Entity"), "Crate");
    CHECK(editor.GetSelection().GetName() == "Crate");
    screen.Click("Child");
    screen.Click("Duplicate");
    CHECK(screen.Count("Entity") == 2);
    const Entity ship = Make("Ship");
    screen.Drag(screen.Find("Crate"), screen.Find("Ship"));
    CHECK(Named("Crate").GetParent() == ship);
    screen.Drag(screen.Find("Ship"), screen.Find("Crate"));
    CHECK(screen.Count("not under itself") == 1);
    screen.Drag(screen.Find("Crate"), {300, 900});
    CHECK(!Named("Crate").GetParent());

    screen.Click("Crate");
    screen.Press(ImGuiKey_Delete);
    CHECK(editor.GetScene().GetRegistry().Size() == 1);
    screen.Press(ImGuiKey_Z, true);
    CHECK(editor.GetScene().GetRegistry().Size() == 4);
    screen.Enter(screen.Find("search"), "TITY");
    CHECK((screen.Count("Entity") == 2 && screen.Count("Ship") == 0));
}

TEST_CASE_FIXTURE(Fields, "the selection clears when a script destroys the entity, and the toolbar plays and stops") {
    struct Doomed : ScriptableEntity {
        void OnUpdate() const { GetEntity().Destroy(); }
    };
    catalog.AddScript<Doomed>("Doom");
    hero.AddScript<Doomed>();
    screen.Click("Play");
    screen.Click("Pause");
    editor.Update(0);
    CHECK(screen.Count("Hero") == 1);
    screen.Click("Step");
    editor.GetScene().CreateEntity("Heir");
    CHECK(!editor.GetSelection());
    CHECK(screen.Count("Select an entity.") == 1);
    screen.Click("Stop");
    CHECK((!editor.IsPlaying() && hero.IsAlive()));
}

TEST_CASE_FIXTURE(Fields, "the inspector edits every kind of field") {
    const Everything& all = hero.AddComponent<Everything>();
    const Entity other = Make("Other");
    screen.Click(screen.Beside("flag", 0.365F));
    screen.Enter(screen.Beside("small"), "-12");
    screen.Enter(screen.Beside("single"), "0.125");
    screen.Enter(screen.Beside("text"), "a longer text than fits in place");
    screen.Click("Neutral");
    screen.Click("Blue");
    screen.Click(screen.Beside("handle"));
    screen.Click("Other");
    screen.Click("Add item");
    screen.Enter(screen.Beside("count"), "5");
    screen.Click(screen.Beside("goal", 0.365F));
    screen.Enter(screen.Beside("value", 0.9F), "7");
    CHECK((all.flag && all.small == -12 && all.single == 0.125F && all.team == Team::Blue && all.handle == other));
    CHECK(all.text == "a longer text than fits in place");
    CHECK(all.items.at(0).count == 5);
    CHECK(all.goal.value().y == 7);

    screen.Enter(screen.Beside("small"), "99999");
    CHECK(screen.Count("expected an integer from -32768 to 32767") == 1);
    while (editor.GetHistory().Undo()) {
    }
    CHECK((!all.flag && all.small == 0 && all.text.empty() && !all.handle && all.items.empty() && !all.goal));
}

TEST_CASE_FIXTURE(Desk, "widgets keep an integer whole, a colour's other channels exact, and a growing list open") {
    struct Tint {
        float r, g, b;
    };
    catalog.AddType<Tint>("Tint").Field("r", &Tint::r).Field("g", &Tint::g).Field("b", &Tint::b);
    DataValue count = 3;
    DataValue tint = DataValue::Object{{"r", 0.3F}, {"g", 0.3F}, {"b", 0.3F}};
    DataValue list = DataValue::List(8, true);
    panel = [&] {
        DataValue drafts = DataValue::Object();
        imgui_detail::ValueEditor widgets(editor.GetScene(), drafts);
        widgets.Edit("count", count, nullptr);
        widgets.Edit("tint", tint, catalog.Find("Tint"));
        widgets.Edit("list", list, nullptr);
    };
    const ImVec2 from = screen.Beside("count");
    screen.Drag(from, {from.x + 53, from.y});
    CHECK((count.Is(DataValue::Kind::Integer) && count.AsNumber() > 3));
    screen.Enter(from, "2.5");
    CHECK(count == DataValue(2.5));
    screen.Enter(screen.Beside("tint", 0.45F), "255");
    CHECK(tint == DataValue(DataValue::Object{{"r", 1.0F}, {"g", 0.3F}, {"b", 0.3F}}));
    screen.Click("Add item");
    CHECK((list.AsList().size() == 9 && screen.Count("Add item") == 1));
}

TEST_CASE_FIXTURE(Fields, "one drag is one step to undo, and parts are added and removed") {
    screen.Click("Add a component or script");
    screen.Click("Transform");
    for (int drags = 0; drags < 2; ++drags) {
        const ImVec2 from = screen.Beside("angle");
        screen.Drag(from, {from.x + 100, from.y});
    }
    const float dragged = hero.GetComponent<Transform>().angle;
    screen.Click("Undo");
    CHECK((hero.GetComponent<Transform>().angle > 0 && hero.GetComponent<Transform>().angle < dragged));
    screen.Click("Undo");
    CHECK(hero.GetComponent<Transform>().angle == 0);
    screen.Press(ImGuiKey_Y, true);
    screen.Click("Redo");
    CHECK(hero.GetComponent<Transform>().angle == dragged);
    screen.Click(screen.Beside("Transform", 0.984F));
    CHECK(!hero.HasComponent<Transform>());
}

TEST_CASE_FIXTURE(Desk, "the machine panel lights the live state, and edits states and transitions") {
    MachineLibrary library;
    library.AddAction("Shout", [] {});
    const MachineDefinition guard{
        .name = "guard",
        .states = {{"Calm"}, {"Idle", "Calm"}, {"Chase"}},
        .transitions = {{"Idle", "Chase", {When::After(2)}}, {AnyState, "Calm", {When::Pressed(Key::R)}}}};
    int applied = 0;
    MachinePanel machine(guard, library, {.apply = [&](const StateGraph&) { ++applied; }});
    panel = [&] { machine.Draw(editor); };
    Make("Guard").AddScript<StateMachine>(StateGraph::Build(guard).Value());
    const auto isLit = [&](const char* state) {
        return test::Screen::HasColourNear(IM_COL32(46, 140, 87, 255), screen.Find(state), 35);
    };
    CHECK(!isLit("Idle"));
    editor.GetScene().Update(1);
    CHECK((isLit("Idle") && !isLit("Chase")));
    editor.GetScene().Update(1);
    CHECK((!isLit("Idle") && isLit("Chase")));

    const MachineDefinition& edited = machine.GetDefinition();
    screen.Click("R pressed");
    screen.Click("key pressed");
    screen.Click("key held");
    CHECK((screen.Count("R held") == 1 && machine.IsModified()));
    screen.Click("Undo");
    CHECK(!machine.IsModified());
    applied = 0;
    screen.Click("Chase");
    screen.Enter(screen.Beside("name", 0.9F), "Hunt");
    screen.Click(screen.Beside("tick", 0.9F));
    screen.Click("Shout");
    CHECK((edited.transitions[0].to == "Hunt" && edited.states[2].tick.GetName() == "Shout"));
    screen.Click("after 2 s");
    screen.Enter(screen.Beside("seconds", 0.9F), "-1");
    CHECK(screen.Count("must be finite, and zero or more") == 1);
    CHECK(applied == 2);
    screen.Click("Undo");
    CHECK(edited.transitions[0].when[0].amount == 2);

    screen.Click("Add a state");
    screen.Click("Add a transition");
    CHECK((edited.states.size() == 4 && edited.transitions.back().from == "State 4"));
    screen.Click("Hunt");
    screen.Click("Remove the state");
    CHECK((edited.states.size() == 3 && edited.transitions.size() == 2));
}

TEST_CASE_FIXTURE(Desk, "the machine panel gives a flat box a depth, and takes it away") {
    const MachineLibrary library;
    const MachineDefinition zone{.states = {{"Out"}, {"In"}},
                                 .transitions = {{"Out", "In", {When::Inside({0, 0}, {8, 4})}}}};
    MachinePanel machine(zone, library);
    panel = [&] { machine.Draw(editor); };
    const auto high = [&] { return machine.GetDefinition().transitions[0].when[0].high; };
    screen.Click("inside");
    const ImVec2 label = screen.Find("limit z");
    const ImVec2 box(label.x + 7.5F * ImGui::GetFontSize(), label.y);
    screen.Click(box);
    CHECK((high().x == 8 && high().z == 0));
    screen.Click(box);
    CHECK(high().z > 1e300);
}

TEST_CASE_FIXTURE(Desk, "the console panel submits, recalls and completes") {
    ConsolePanel console;
    Parrot parrot;
    panel = [&] { console.Draw(parrot); };
    screen.Enter(screen.Find("Lua, or /help"), "100%d");
    CHECK(screen.Count("said 100%d") == 1);
    screen.Type("cr");
    screen.Press(ImGuiKey_Tab);
    screen.Press(ImGuiKey_Enter);
    CHECK(screen.Count("cracker crackle") == 1);
    screen.Press(ImGuiKey_UpArrow);
    screen.Press(ImGuiKey_UpArrow);
    screen.Press(ImGuiKey_Enter);
    CHECK(parrot.history == std::vector<std::string>{"100%d", "crack", "100%d"});
}

TEST_CASE_FIXTURE(Desk, "the profiler lists script types and systems, and is attached only while it is on") {
    ProfilerPanel profiler;
    Scene& scene = editor.GetScene();
    panel = [&] { scene.Update(0), profiler.Draw(scene); };
    Make("").AddScript<Follower>().GetEntity().AddComponent<Transform>();
    scene.SetSystemName(scene.AddSystem(Phase::Update, [](Scene&, Timestep) {}), "wind");
    int marks = 0;
    scene.SetProfiler([&marks](const Scene::ProfileMark&) { ++marks; });
    CHECK((screen.Count("wind") == 0 && marks != 0));
    screen.Click("Measure");
    screen.Frames(25);
    CHECK((screen.Count("sample::Follower 1") == 1 && screen.Count("wind") == 1));
    screen.Click("Measure");
    CHECK(screen.Count("wind") == 0);
}
