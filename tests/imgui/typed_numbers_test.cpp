// Every widget that takes a number, against every way of leaving it.
#include "../reflect/game_types.hpp"
#include "screen.hpp"

#include <troupe/flow.hpp>
#include <troupe/imgui.hpp>
#include <troupe/links.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct Shade {
    float r = 0, g = 0, b = 0;
};

struct Knobs {
    int whole = 0;
    std::uint64_t huge = 0;
    float single = 0;
    double precise = 0;
    Layers layers = Layers::Ground;
    Vec2 spot;
    Shade shade;
};

struct Owes {
    int debt = 0;
};

struct Weather {
    float wind = 0;
};

struct Purse : ScriptableEntity {
    void Earn(int amount) { coins += amount; }
    int coins = 0;
};

/// Hero is selected, and is the first of Party's three children.
struct Studio {
    /// Where a number is typed, and whether a scene or the machine has it.
    struct Field {
        std::string label;
        float across;
        std::string typed;
        std::function<bool(Scene&)> isIn;
    };

    Studio() {
        catalog.AddType<Shade>("Shade").Field("r", &Shade::r).Field("g", &Shade::g).Field("b", &Shade::b);
        catalog.AddComponent<Knobs>("Knobs")
            .Field("whole", &Knobs::whole)
            .Field("huge", &Knobs::huge)
            .Field("single", &Knobs::single)
            .Field("precise", &Knobs::precise)
            .Field("layers", &Knobs::layers)
            .Field("spot", &Knobs::spot)
            .Field("shade", &Knobs::shade);
        catalog.AddLink<Owes>("Owes").Field("debt", &Owes::debt);
        catalog.AddResource<Weather>("Weather").Field("wind", &Weather::wind);
        catalog.AddScript<Purse>("Purse").Method<&Purse::Earn>("Earn");
        Scene& scene = editor.GetScene();
        const Entity party = scene.CreateEntity("Party");
        for (const char* name : {"Hero", "Squire", "Mule"}) {
            scene.CreateEntity(name).SetParent(party);
        }
        Hero(scene).AddComponent<Knobs>();
        REQUIRE(catalog.Link(Hero(scene), "Owes", party));
        REQUIRE(catalog.SetResource(scene, "Weather", {}));
        editor.Select(Hero(scene));
        screen.draw = [this] { Draw(); };
    }

    static Entity Hero(Scene& scene) { return scene.FindEntityByName("Hero"); }
    static const Knobs& KnobsIn(Scene& scene) { return Hero(scene).GetComponent<Knobs>(); }

    void Draw() {
        toolbar.Draw(editor);
        if (ImGui::Button("Pick another")) {
            editor.Select(editor.GetScene().FindEntityByName("Mule"));
        }
        if (!closed && ImGui::CollapsingHeader("Fold", ImGuiTreeNodeFlags_DefaultOpen)) {
            panel();
        }
    }

    /// Types into the field once for each way of leaving it. `open` brings the field on to the screen.
    void Try(const Field& field, const std::function<void()>& open) {
        const std::pair<std::string, std::function<void()>> endings[] = {
            {"Enter", [&] { screen.Press(ImGuiKey_Enter); }},
            {"Tab", [&] { screen.Press(ImGuiKey_Tab); }},
            {"a click on nothing", [&] { screen.Click(ImVec2(20, 1300)); }},
            {"a click that selects", [&] { screen.Click("Pick another"); }},
            {"the game selects", [&] { editor.Select(editor.GetScene().FindEntityByName("Mule")); }},
            {"the panel collapses", [&] { screen.Click("Fold"), screen.Click("Fold"); }},
            {"the panel closes", [&] { closed = true; }},
            {"a click on Play", [&] { screen.Click("Play"), CHECK(editor.IsPlaying()); }},
            {"the game plays", [&] { editor.Play(); }},
            {"a click on Save", [&] { screen.Click("Save"), CHECK(savedIt); }},
            {"the game saves", [&] { CHECK((editor.Save("level") && savedIt)); }},
        };
        saving = [&](Scene& scene) { savedIt = field.isIn(scene); };
        for (const auto& ending : endings) {
            INFO(field.label, ", then ", ending.first);
            REQUIRE((editor.Save("level") && !savedIt));
            open();
            screen.TypeOver(screen.Beside(field.label, field.across), field.typed);
            ending.second();
            screen.Frames();
            CHECK(field.isIn(editor.GetScene()));
            closed = false;
            screen.Click(ImVec2(20, 1300));
            editor.Stop();
            CHECK(field.isIn(editor.GetScene()));
            CHECK((editor.GetHistory().Undo() && !editor.GetHistory().CanUndo()));
        }
        saving = nullptr;
    }

    Catalog catalog;
    std::function<void(Scene&)> saving;
    bool savedIt = false;
    bool closed = false;
    SceneEditor editor{catalog, {.save = [this](Scene& scene, const std::filesystem::path&) {
                           saving(scene);
                           return std::vector<DataError>();
                       }}};
    ToolbarPanel toolbar;
    InspectorPanel inspector;
    std::function<void()> panel = [this] { inspector.Draw(editor); };
    test::Screen screen;
};

} // namespace

TEST_CASE_FIXTURE(Studio, "a number typed in the inspector is kept however its field is left, as one step") {
    const auto debt = [](Scene& scene) { return Hero(scene).TryGetLink<Owes>(Hero(scene).GetParent())->debt; };
    const Field fields[] = {
        {"whole", 0.5F, "-12", [](Scene& scene) { return KnobsIn(scene).whole == -12; }},
        {"single", 0.5F, "1.25", [](Scene& scene) { return KnobsIn(scene).single == 1.25F; }},
        {"precise", 0.5F, "2e3", [](Scene& scene) { return KnobsIn(scene).precise == 2000; }},
        {"layers", 0.45F, "23", [](Scene& scene) { return KnobsIn(scene).layers == Layers{23}; }},
        {"spot", 0.9F, "34", [](Scene& scene) { return KnobsIn(scene).spot.y == 34; }},
        {"shade", 0.45F, "255", [](Scene& scene) { return KnobsIn(scene).shade.r == 1; }},
        {"sibling index", 0.5F, "2", [](Scene& scene) { return Hero(scene).GetSiblingIndex() == 2; }},
        {"debt", 0.5F, "56", [&](Scene& scene) { return debt(scene) == 56; }},
    };
    for (const Field& field : fields) {
        Try(field, [&] { editor.Select(Hero(editor.GetScene())); });
    }
    Try({"wind", 0.5F, "78", [](Scene& scene) { return scene.GetResource<Weather>().wind == 78; }},
        [&] { editor.Select({}); });
}

TEST_CASE_FIXTURE(Studio, "a number typed in the machine panel is kept however its field is left, as one step") {
    const MachineLibrary library;
    MachinePanel machine(
        {.states = {{"Out"}, {"In"}}, .transitions = {{"Out", "In", {When::Inside({0, 0}, {8, 4}), When::After(1)}}}},
        library);
    panel = [&] { machine.Draw(editor); };
    const auto transition = [&] { return machine.GetDefinition().transitions[0]; };
    const Field fields[] = {
        {"priority", 0.9F, "12", [&](Scene&) { return transition().priority == 12; }},
        {"high", 0.95F, "34", [&](Scene&) { return transition().when[0].high.y == 34; }},
        {"seconds", 0.9F, "2.5", [&](Scene&) { return transition().when[1].amount == 2.5; }},
    };
    for (const Field& field : fields) {
        Try(field, [&] { screen.Click("inside"); });
    }
}

TEST_CASE_FIXTURE(Studio, "a method is called with the argument that is still being typed") {
    const Purse& purse = Hero(editor.GetScene()).AddScript<Purse>();
    screen.TypeOver(screen.Beside("argument 1"), "42");
    screen.Click("Earn()");
    CHECK(purse.coins == 42);
}

TEST_CASE_FIXTURE(Studio, "an unsigned field takes the largest number that it can hold, and refuses a negative one") {
    screen.TypeOver(screen.Beside("huge"), "18446744073709551615");
    screen.Press(ImGuiKey_Enter);
    CHECK(KnobsIn(editor.GetScene()).huge == UINT64_MAX);
    CHECK((editor.GetHistory().Undo() && !editor.GetHistory().CanUndo()));
    screen.TypeOver(screen.Beside("huge"), "-5");
    CHECK((KnobsIn(editor.GetScene()).huge == 0 && !editor.GetNotice().empty()));
}

TEST_CASE_FIXTURE(Studio, "a number that was typed earlier does not come back after a click or a drag") {
    const Knobs& knobs = KnobsIn(editor.GetScene());
    const ImVec2 box = screen.Beside("whole");
    screen.Enter(box, "5");
    screen.Drag(box, {box.x + 100, box.y});
    CHECK(knobs.whole > 5);
    screen.Enter(box, "7");
    CHECK(knobs.whole == 7);
    while (editor.GetHistory().Undo()) {
    }
    screen.Click(box);
    CHECK((knobs.whole == 0 && editor.GetHistory().CanRedo()));
}
