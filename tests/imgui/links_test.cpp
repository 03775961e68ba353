#include "../reflect/link_types.hpp"
#include "screen.hpp"

#include <troupe/imgui.hpp>

#include <memory>
#include <string>

using namespace troupe;
using namespace sample;

namespace {

using Object = DataValue::Object;

/// It cannot be copied.
struct Rope {
    std::unique_ptr<int> joint;
    int length = 0;
    Entity knot;
};

/// Ann is selected.
struct Village {
    Village() {
        for (const char* name : {"Ann", "Bob", "Cat"}) {
            (void)editor.GetScene().CreateEntity(name);
        }
        editor.Select(Named("Ann"));
    }

    Entity Named(const std::string& name) { return editor.GetScene().FindEntityByName(name); }
    std::string Liking() { return LinksIn<Likes>(editor.GetScene()); }

    Likes& Between(const std::string& source, const std::string& target) {
        Likes* const likes = Named(source).TryGetLink<Likes>(Named(target));
        REQUIRE(likes != nullptr);
        return *likes;
    }

    LinkCatalog catalog;
    SceneEditor editor{catalog};
    EditHistory& history = editor.GetHistory();
};

struct Inspected : Village {
    Inspected() {
        screen.draw = [this] { inspector.Draw(editor); };
    }

    InspectorPanel inspector;
    test::Screen screen;
};

} // namespace

TEST_CASE_FIXTURE(Village, "each edit of a link is a step, and undo restores the links' data and order") {
    REQUIRE(editor.Link(Named("Ann"), "Likes", Named("Bob"), Object{{"amount", 1}}));
    REQUIRE(editor.Link(Named("Ann"), "Likes", Named("Ann")));
    for (const int amount : {2, 3}) {
        REQUIRE(editor.Link(Named("Ann"), "Likes", Named("Bob"),
                            Object{{"amount", amount}, {"since", Named("Cat").GetId()}}, 7));
    }
    REQUIRE(editor.Retarget(Named("Ann"), "Likes", Named("Bob"), Named("Cat")));
    CHECK(Liking() == "Ann>Ann Ann>Cat");
    REQUIRE(editor.Unlink(Named("Ann"), "Likes", Named("Ann")));
    history.Undo();
    history.Undo();
    CHECK(Liking() == "Ann>Bob Ann>Ann");
    CHECK(Between("Ann", "Bob").amount == 3);
    history.Undo();
    CHECK(Between("Ann", "Bob").amount == 1);
    CHECK_FALSE(Between("Ann", "Bob").since);
    history.Undo();
    history.Undo();
    CHECK(Liking().empty());
    CHECK_FALSE(editor.IsModified());
    while (history.Redo()) {
    }
    CHECK(Liking() == "Ann>Cat");
    CHECK(Between("Ann", "Cat").amount == 3);
    CHECK(Between("Ann", "Cat").since == Named("Cat"));
}

TEST_CASE_FIXTURE(Village, "an edit of a link that is refused, or changes nothing, is no step") {
    const Entity ann = Named("Ann");
    const Entity bob = Named("Bob");
    ann.Link<Likes>(bob);
    ann.Link<Likes>(Named("Cat"));
    Scene other;
    CHECK_ERROR("unknown kind", editor.Link(ann, "Health", bob));
    CHECK_ERROR("dead or null", editor.Link(ann, "Likes", other.CreateEntity()));
    CHECK_ERROR("that disliked", editor.Link(ann, "Likes", bob, Object{{"amount", -101}}));
    CHECK_ERROR("has none", editor.Unlink(bob, "Likes", ann));
    CHECK_ERROR("has none", editor.Retarget(bob, "Likes", ann, bob));
    CHECK_ERROR("dead or null", editor.Retarget(ann, "Likes", bob, {}));
    CHECK_ERROR("already", editor.Retarget(ann, "Likes", bob, Named("Cat")));
    CHECK(test::Mentions(editor.GetNotice(), "already"));
    CHECK(editor.Retarget(ann, "Likes", bob, bob));
    CHECK(editor.Link(ann, "Likes", bob));
    CHECK(Liking() == "Ann>Bob Ann>Cat");
    CHECK_FALSE(history.CanUndo());
}

TEST_CASE_FIXTURE(Village, "undo brings back the link that a kind with one target replaced") {
    Named("Ann").Link<OwnedBy>(Named("Bob"));
    REQUIRE(editor.Link(Named("Ann"), "OwnedBy", Named("Cat")));
    REQUIRE(editor.Retarget(Named("Ann"), "OwnedBy", Named("Cat"), Named("Ann")));
    for (const std::string links : {"Ann>Ann", "Ann>Cat", "Ann>Bob"}) {
        CHECK(LinksIn<OwnedBy>(editor.GetScene()) == links);
        history.Undo();
    }
}

TEST_CASE_FIXTURE(Village, "undoing a deletion brings back links in both directions, and what died with the entity") {
    Named("Bob").Link<Likes>(Named("Ann"), 1.0F);
    Named("Ann").Link<Likes>(Named("Bob"), 2.0F);
    Named("Bob").Link<Likes>(Named("Cat"), 3.0F);
    Named("Cat").Link<OwnedBy>(Named("Ann"));
    REQUIRE(editor.Delete(Named("Ann")));
    CHECK_FALSE(Named("Cat"));
    history.Undo();
    CHECK(Liking() == "Bob>Ann Ann>Bob Bob>Cat");
    CHECK(Between("Bob", "Cat").amount == 3);
    CHECK(Named("Cat").GetTarget<OwnedBy>() == Named("Ann"));
    history.Redo();
    CHECK(Liking().empty());
    CHECK_FALSE(Named("Cat"));
}

TEST_CASE_FIXTURE(Village, "Duplicate, Play and Stop keep links, even of a kind that cannot be copied") {
    catalog.AddLink<Rope>("Rope").Field("length", &Rope::length).Field("knot", &Rope::knot);
    Named("Ann").Link<Likes>(Named("Bob"), 2.0F);
    Named("Cat").Link<Likes>(Named("Ann"));
    Named("Ann").Link<Rope>(Named("Bob"), nullptr, 5, Named("Ann"));
    REQUIRE(editor.Duplicate(Named("Ann")));
    editor.GetSelection().SetName("Twin");
    editor.Play();
    CHECK(editor.GetNotice().empty());
    CHECK(Liking() == "Ann>Bob Cat>Ann Twin>Bob");
    const Rope* const rope = Named("Twin").TryGetLink<Rope>(Named("Bob"));
    REQUIRE(rope != nullptr);
    CHECK(rope->length == 5);
    CHECK(rope->knot == Named("Twin"));
    REQUIRE(editor.Unlink(Named("Cat"), "Likes", Named("Ann")));
    REQUIRE(editor.Link(Named("Ann"), "Likes", Named("Bob"), Object{{"amount", 9}}));
    editor.Stop();
    CHECK(Liking() == "Ann>Bob Cat>Ann Twin>Bob");
    CHECK(Between("Ann", "Bob").amount == 2);
    CHECK(history.GetUndoLabel() == "Duplicate");
    Named("Bob").Link<Secret>(Named("Cat"));
    editor.Play();
    CHECK(test::Mentions(editor.GetNotice(), "Secret"));
}

TEST_CASE_FIXTURE(Inspected, "the inspector adds, edits, retargets and removes a link") {
    screen.Click("Add a link");
    screen.Click("Likes");
    screen.Click("Bob");
    CHECK(Liking() == "Ann>Bob");
    CHECK(screen.Count("Likes: 1 target") == 1);
    const ImVec2 amount = screen.Beside("amount");
    screen.Drag(amount, {amount.x + 100, amount.y});
    const float dragged = Between("Ann", "Bob").amount;
    CHECK(dragged > 0);
    screen.Click("Bob");
    screen.Click("Cat");
    CHECK(Between("Ann", "Cat").amount == dragged);
    screen.Click("-");
    CHECK(Liking().empty());
    CHECK(screen.Count("Likes") == 0);
    for (const char* label : {"Unlink Likes", "Retarget Likes", "Change Likes", "Link Likes"}) {
        CHECK(history.GetUndoLabel() == label);
        history.Undo();
    }
    CHECK_FALSE(history.CanUndo());
}

TEST_CASE_FIXTURE(Inspected, "the inspector shows the links to an entity, and edits them from that end") {
    Named("Bob").Link<Stance>(Named("Ann"));
    Named("Cat").Link<OwnedBy>(Named("Ann"));
    CHECK(screen.Count("OwnedBy: 1 source Each source dies with this entity. - Select Cat") == 1);
    screen.Click("Wary");
    screen.Click("Friendly");
    CHECK(*Named("Bob").TryGetLink<Stance>(Named("Ann")) == Stance::Friendly);
    history.Undo();
    CHECK(screen.Count("Stance: 1 source - Select Bob value Wary") == 1);
    screen.Click("-");
    CHECK_FALSE(Named("Cat").GetTarget<OwnedBy>());
    screen.Click("Select");
    CHECK(editor.GetSelection() == Named("Bob"));
    CHECK(screen.Count("Stance: 1 target - Select Ann") == 1);
}

TEST_CASE_FIXTURE(Inspected, "the inspector draws one page of a hub's links") {
    const Entity hub = Named("Ann");
    for (int i = 0; i < 50'000; ++i) {
        editor.GetScene().CreateEntity(i == 10 ? "Eleventh" : i == 49'999 ? "Last" : "").Link<Likes>(hub);
    }
    CHECK(screen.Count("Likes: 50000 sources page (of 5000)") == 1);
    CHECK(screen.Count("amount") == 10);
    screen.Click("+");
    CHECK(screen.Count("Eleventh") == 1);
    screen.Enter(screen.Beside("page"), "9999");
    CHECK(screen.Count("Last") == 1);
}

TEST_CASE_FIXTURE(Inspected, "the inspector moves a child among its siblings, and undo moves it back") {
    CHECK(screen.Count("sibling index") == 0);
    const Entity ann = Named("Ann");
    const Entity home = editor.GetScene().CreateEntity("Home");
    for (const char* name : {"Ann", "Bob", "Cat"}) {
        Named(name).SetParent(home);
    }
    screen.Click("-");
    CHECK_FALSE(history.CanUndo());
    screen.Click("+");
    CHECK(ann.GetSiblingIndex() == 1);
    screen.Enter(screen.Beside("sibling index"), "99");
    CHECK(ann.GetSiblingIndex() == 2);
    history.Undo();
    history.Undo();
    CHECK(ann.GetSiblingIndex() == 0);
    history.Redo();
    CHECK(ann.GetSiblingIndex() == 1);
}
