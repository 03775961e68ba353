#include "../reflect/game_types.hpp"
#include "screen.hpp"

#include <troupe/imgui.hpp>

#include <numbers>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct Dial {
    float heading = std::numbers::pi_v<float> / 2;
};

struct Shelf {
    Shelf() {
        for (const char* name : {"Ant", "Bee", "Cow", "Doe"}) {
            editor.GetScene().CreateEntity(name).AddComponent<Health>();
        }
        screen.draw = [this] {
            toolbar.Draw(editor);
            if (showsInspector) {
                inspector.Draw(editor);
            } else {
                hierarchy.Draw(editor);
            }
        };
    }

    Entity Named(const std::string& name) { return editor.GetScene().FindEntityByName(name); }

    static std::string Spell(const std::vector<Entity>& entities) {
        std::string text;
        for (const Entity entity : entities) {
            text.append(text.empty() ? "" : " ").append(entity.GetName());
            text += entity.GetChildCount() != 0 ? "[" + Spell(entity.GetChildren()) + "]" : "";
        }
        return text;
    }

    std::string Outline() { return Spell(GetRootEntities(editor.GetScene())); }

    void ClickWith(bool control, bool shift, const std::string& name) {
        test::Screen::Hold(control, shift);
        screen.Click(name);
        test::Screen::Hold(false);
    }

    /// Drops on the upper or lower edge of a row.
    void DragBeside(const std::string& name, const std::string& target, bool below) {
        const ImVec2 at = screen.Find(target);
        screen.Drag(screen.Find(name), {at.x, at.y + (below ? 7.0F : -6.0F)});
    }

    Catalog catalog;
    SceneEditor editor{catalog};
    ToolbarPanel toolbar;
    HierarchyPanel hierarchy;
    InspectorPanel inspector;
    bool showsInspector = false;
    test::Screen screen;
};

} // namespace

TEST_CASE_FIXTURE(Shelf, "Ctrl and Shift select several, which are dragged, reordered and undone together") {
    screen.Click("Doe");
    ClickWith(false, true, "Bee");
    CHECK(Spell(editor.GetSelected()) == "Doe Cow Bee");
    ClickWith(true, false, "Cow");
    DragBeside("Doe", "Ant", false);
    CHECK(Outline() == "Bee Doe Ant Cow");
    screen.Drag(screen.Find("Bee"), screen.Find("Cow"));
    DragBeside("Ant", "Bee", true);
    CHECK(Outline() == "Cow[Bee Ant Doe]");
    for (const char* const earlier : {"Ant Cow[Bee Doe]", "Bee Doe Ant Cow", "Ant Bee Cow Doe"}) {
        screen.Press('Z', true);
        CHECK(Outline() == earlier);
    }
    CHECK(!editor.IsModified());
    editor.Move(std::vector{Named("Doe"), Named("Ant"), Named("Bee")}, {}, Named("Bee")).Value();
    CHECK(Outline() == "Ant Bee Doe Cow");
}

TEST_CASE_FIXTURE(Shelf, "the shortcuts duplicate, rename, cut, paste and group, and copies are told apart") {
    screen.Click("Ant");
    screen.Press('D', true);
    screen.Press('D', true);
    CHECK(Outline() == "Ant Bee Cow Doe Ant (2) Ant (3)");
    screen.PressF2();
    screen.Frames();
    screen.Type("Elk");
    screen.Press(ImGuiKey_Enter);
    screen.Press('X', true);
    editor.New();
    screen.Press('V', true);
    screen.Press('V', true);
    screen.Press('A', true);
    screen.Press('G', true);
    CHECK(Outline() == "Group[Elk Elk (2)]");
}

TEST_CASE_FIXTURE(Shelf, "the hierarchy has a menu, and is filtered by component") {
    screen.RightClick(screen.Find("Bee"));
    screen.Click("Locked");
    CHECK((editor.IsLocked(Named("Bee")) && !editor.IsLocked(Named("Ant"))));
    screen.RightClick(screen.Find("Cow"));
    screen.Click("Add a child");
    CHECK(Outline() == "Ant Bee Cow[Entity] Doe");
    screen.Click("any component");
    screen.Click("Marker");
    CHECK(screen.Count("Ant") == 0);
    editor.Add(Named("Entity"), "Marker").Value();
    CHECK((screen.Count("Entity") == 1 && screen.Count("Cow") == 0));
}

TEST_CASE_FIXTURE(Shelf, "the inspector edits all that are selected, in degrees, and finds an entity by its name") {
    catalog.AddComponent<Dial>("Dial").Field("heading", &Dial::heading).InRadians();
    showsInspector = true;
    Named("Ant").GetComponent<Health>().lives = 1;
    editor.SetSelected(std::vector{Named("Ant"), Named("Bee")});
    screen.Enter(screen.Beside("now"), "42");
    CHECK((Named("Ant").GetComponent<Health>().now == 42 && Named("Ant").GetComponent<Health>().lives == 1));
    CHECK((Named("Bee").GetComponent<Health>().now == 42 && Named("Cow").GetComponent<Health>().now == 100));

    Named("Ant").AddComponent<Transform>().position.y = 5;
    screen.Click("Add a component or script");
    screen.Type("form");
    screen.Press(ImGuiKey_Enter);
    screen.Enter(screen.Beside("position"), "3");
    CHECK((Named("Ant").GetComponent<Transform>().position.x == 3 &&
           Named("Ant").GetComponent<Transform>().position.y == 5));
    editor.Remove(Named("Bee"), "Transform").Value();

    const Dial& dial = Named("Bee").AddComponent<Dial>();
    CHECK(screen.Count("heading 90") == 1);
    screen.Enter(screen.Beside("heading"), "180");
    CHECK(dial.heading == std::numbers::pi_v<float>);

    editor.Select(Named("Bee"));
    editor.Add(Named("Bee"), "Follower").Value();
    CHECK(screen.Count("Follower will not update, because the entity has no Transform") == 1);
    screen.Click("Add it");
    CHECK((Named("Bee").HasComponent<Transform>() && screen.Count("will not update") == 0));
    screen.Click(screen.Beside("target"));
    screen.Type("OE");
    CHECK((screen.Count("Doe") == 1 && screen.Count("Cow") == 0));
    screen.Press(ImGuiKey_Enter);
    CHECK(Named("Bee").GetScript<Follower>().target == Named("Doe"));
}

TEST_CASE("InRadians needs a field to mark") {
    TypeCatalog catalog;
    CHECK_MISUSE("has no field yet", catalog.AddComponent<Dial>("Dial").InRadians());
}
