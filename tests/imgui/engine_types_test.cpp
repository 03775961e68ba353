#include "../reflect/engine_types.hpp"
#include "screen.hpp"

#include <troupe/imgui.hpp>

#include <map>
#include <set>
#include <string>
#include <variant>

using namespace troupe;
using namespace sample;

namespace {

/// An entity called Keg is selected.
struct Workshop {
    Workshop() {
        editor.Select(editor.GetScene().CreateEntity("Keg"));
        screen.draw = [this] { inspector.Draw(editor); };
    }

    Entity Keg() { return editor.GetScene().FindEntityByName("Keg"); }

    EngineCatalog catalog;
    SceneEditor editor{catalog};
    EditHistory& history = editor.GetHistory();
    InspectorPanel inspector;
    test::Screen screen;
};

} // namespace

TEST_CASE_FIXTURE(Workshop, "the inspector edits through setters and conversions, and shows what they refuse") {
    const Lens& lens = Keg().AddComponent<Lens>();
    const Sprite& sprite = Keg().AddComponent<Sprite>();
    screen.Enter(screen.Beside("zoom"), "2.5");
    screen.Enter(screen.Beside("focus", 0.9F), "4");
    CHECK((lens.GetZoom() == 2.5F && lens.GetFocus().y == 4));
    screen.Enter(screen.Beside("texture"), "a.png");
    screen.Enter(screen.Beside("texture"), "b.bmp");
    CHECK(Texture::PathOf(sprite.texture) == "a.png");
    CHECK(editor.GetNotice() == "Sprite.texture: there is no such texture.");
    history.Undo();
    CHECK(sprite.texture.path == nullptr);
}

TEST_CASE_FIXTURE(Workshop, "the inspector adds, edits and removes the entries of maps and sets, and undo follows") {
    using Counts = std::map<std::string, int>;
    const Stash& stash = Keg().AddComponent<Stash>();
    screen.Enter(screen.Beside("new key"), "100%##");
    screen.Click("Add key");
    screen.Click("Add key");
    CHECK(test::Mentions(editor.GetNotice(), "given twice"));
    screen.Enter(screen.Beside("100%##"), "7");
    CHECK(stash.counts == Counts{{"100%##", 7}, {"bread", 1}});
    screen.Click("-bread");
    CHECK(stash.counts == Counts{{"100%##", 7}});
    history.Undo();
    CHECK(stash.counts == Counts{{"100%##", 7}, {"bread", 1}});
    history.Undo();
    history.Undo();
    CHECK(stash.counts == Counts{{"bread", 1}});

    screen.Click("Add key", 4);
    screen.Enter(screen.Beside("value"), "grass.png");
    CHECK(Texture::PathOf(stash.tiles.at({})) == "grass.png");
    screen.Enter(screen.Beside("new item"), "boss");
    screen.Click("Add item");
    CHECK(stash.tags == std::set<std::string>{"boss"});
}

TEST_CASE_FIXTURE(Workshop, "the inspector chooses a variant's alternative, and edits that") {
    const Choice& choice = Keg().AddComponent<Stash>().choice;
    screen.Click(screen.Beside("choice"));
    screen.Click("Vec2");
    screen.Enter(screen.Beside("value"), "3");
    CHECK(std::get<Vec2>(choice).x == 3);
    history.Undo();
    history.Undo();
    CHECK(choice.index() == 0);
}

TEST_CASE_FIXTURE(Workshop, "the inspector calls a method with typed arguments, as a step of undo") {
    Keg().AddScript<Bomb>();
    screen.Enter(screen.Beside("argument 1"), "0.5");
    screen.Click("Burn");
    CHECK(editor.GetNotice() == "It returned 2.5.");
    screen.Click("Taunt");
    CHECK(test::Mentions(editor.GetNotice(), "Bomb.Taunt: argument 1: expected a living entity"));
    screen.Click("Explode");
    CHECK_FALSE(Keg());
    history.Undo();
    CHECK(Keg().GetScript<Bomb>().fuse == 2.5F);
    history.Undo();
    CHECK(Keg().GetScript<Bomb>().fuse == 3);
}

TEST_CASE_FIXTURE(Workshop, "with no selection the inspector edits resources, which undo and Play carry") {
    const auto dice = [this] { return editor.GetScene().GetRegistry().TryGetResource<Dice>(); };
    editor.Select({});
    screen.Click("Add a resource");
    screen.Click("Dice");
    screen.Enter(screen.Beside("seed"), "40");
    REQUIRE(editor.SetResource("Dice", DataValue::Object{{"holder", DataValue(Keg())}}));
    editor.Play();
    CHECK(dice()->holder == Keg());
    screen.Click("Roll");
    CHECK(dice()->seed == 41);
    editor.Stop();

    REQUIRE(editor.RemoveResource("Dice"));
    history.Undo();
    CHECK((dice()->seed == 40 && dice()->holder == Keg()));
    history.Undo();
    history.Undo();
    CHECK((dice()->seed == 1 && !dice()->holder));
    history.Undo();
    CHECK(dice() == nullptr);

    static Dice games;
    editor.GetScene().GetRegistry().BindResource(games);
    CHECK_ERROR("belongs to the game", editor.RemoveResource("Dice"));
    editor.Create("Crate");
    history.Undo();
    CHECK(dice() == &games);
}
