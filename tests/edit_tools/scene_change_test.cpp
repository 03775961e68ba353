#include "../reflect/link_types.hpp"
#include "../support/support.hpp"

#include <troupe/edit_tools.hpp>
#include <troupe/snapshot.hpp>

#include <cstdint>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;
using edit_tools::SceneChange;

namespace {

struct Stage {
    Entity Make(const char* name, Entity parent = {}) {
        const Entity entity = scene.CreateEntity(name);
        return entity.SetParent(parent), entity;
    }

    static std::string ChildrenOf(Entity parent) {
        std::string names;
        parent.EachChild([&names](Entity child) { names += child.GetName(); });
        return names;
    }

    LinkCatalog catalog;
    Scene scene;
    SceneChange change{scene, catalog};
};

struct Counter : ScriptableEntity {
    int hidden = 0;
};

} // namespace

TEST_CASE_FIXTURE(Stage, "undoing a deletion brings back ids, places, links in their order, and what died with it") {
    const Entity root = Make("root");
    const Entity a = Make("a", root);
    const Entity b = Make("b", root);
    const Entity c = Make("c", root);
    const Entity sword = Make("sword");
    sword.Link<OwnedBy>(b);
    a.Link<Likes>(b, 1.0F);
    a.Link<Likes>(c, 2.0F);
    b.Link<Likes>(c, 3.0F);
    c.Link<Likes>(a, 4.0F);
    c.AddScript<Follower>().target = b;
    b.AddScript<Follower>().created = 7;
    change.WatchDeletion(b);
    b.Destroy();
    REQUIRE(change.Finish());
    const Entity newcomer = Make("newcomer");
    for (int round = 0; round < 2; ++round) {
        CHECK((!b && !sword));
        CHECK(change.Undo());
        CHECK((b && sword.GetTarget<OwnedBy>() == b && newcomer));
        CHECK(ChildrenOf(root) == "abc");
        CHECK(LinksIn<Likes>(scene) == "a>b a>c b>c c>a");
        CHECK(a.GetTarget<Likes>() == b);
        CHECK(b.TryGetLink<Likes>(c)->amount == 3);
        CHECK(c.GetScript<Follower>().target.GetName() == "b");
        CHECK(b.GetScript<Follower>().created == 7);
        CHECK(change.Redo());
    }
}

TEST_CASE_FIXTURE(Stage, "children that have moved together go back, though each has kept its neighbour") {
    const Entity root = Make("root");
    const Entity children[] = {Make("a", root), Make("b", root), Make("c", root), Make("d", root)};
    change.WatchEverything();
    children[0].SetSiblingIndex(9);
    children[1].SetSiblingIndex(9);
    REQUIRE(change.Finish());
    CHECK((change.Undo() && ChildrenOf(root) == "abcd"));
    CHECK((change.Redo() && ChildrenOf(root) == "cdab"));
}

TEST_CASE_FIXTURE(Stage, "a change that clears the scene and fills its slots again is undone") {
    std::vector<Entity> old;
    old.reserve(3000);
    for (int i = 0; i < 3000; ++i) {
        old.push_back(Make("old"));
    }
    change.WatchEverything();
    scene.Clear();
    scene.GetRegistry().Compact();
    const Entity fresh = Make("fresh");
    REQUIRE(change.Finish());
    CHECK(change.Undo());
    CHECK((GetRootEntities(scene) == old && !fresh));
    CHECK(change.Redo());
    CHECK(GetRootEntities(scene) == std::vector{fresh});
}

TEST_CASE_FIXTURE(Stage, "a change of nothing is none, unless the entity is watched wholly") {
    catalog.AddScript<Counter>("Counter");
    const Entity entity = Make("it");
    entity.AddScript<Counter>();
    SceneChange whole(scene, catalog);
    change.Watch(entity);
    whole.Watch(entity, true);
    entity.GetScript<Counter>().hidden = 5;
    CHECK(!change.Finish());
    REQUIRE(whole.Finish());
    CHECK((whole.Undo() && entity.GetScript<Counter>().hidden == 0));
}

TEST_CASE_FIXTURE(Stage, "what a deleted entity cannot get back is named") {
    const Entity entity = Make("it");
    entity.AddComponent<test::Tag>();
    entity.Link<Secret>(entity);
    change.WatchDeletion(entity);
    entity.Destroy();
    REQUIRE(change.Finish());
    CHECK(change.ListLost() == std::vector<std::string>{"test::Tag", "sample::Secret"});
}

TEST_CASE_FIXTURE(Stage, "a scene that has been undone can still be captured and restored") {
    const Entity entity = Make("it");
    change.WatchDeletion(entity);
    entity.Destroy();
    REQUIRE(change.Finish());
    Snapshot without;
    without.Capture(scene, catalog).Value();
    CHECK((change.Undo() && entity));
    without.Restore(scene);
    CHECK((!entity && scene.CreateEntity().GetId().GetIndex() != entity.GetId().GetIndex()));
}

TEST_CASE_FIXTURE(Stage, "roots are put in any order, and the tree's version follows each change of order") {
    const Entity a = Make("a");
    const Entity b = Make("b");
    const Entity c = Make("c");
    const Entity child = Make("child", b);
    (void)Make("other", b);
    const std::uint64_t first = edit_tools::GetTreeVersion(scene);
    for (int round = 0; round < 100; ++round) { // there is always room between two
        edit_tools::PlaceBefore(a, {});
        edit_tools::PlaceBefore(c, b);
        edit_tools::PlaceBefore(a, b);
        edit_tools::PlaceBefore(b, a);
    }
    CHECK(GetRootEntities(scene) == std::vector{c, b, a});
    CHECK_MISUSE("has another parent", edit_tools::PlaceBefore(child, a));
    const std::uint64_t second = edit_tools::GetTreeVersion(scene);
    child.SetSiblingIndex(1);
    CHECK((first != second && second != edit_tools::GetTreeVersion(scene)));
}

TEST_CASE_FIXTURE(Stage, "a script that lacks a component is a fault, which names the component") {
    const Entity entity = Make("it");
    entity.AddScript<Follower>();
    const std::vector<edit_tools::Fault> faults = edit_tools::ListFaults(entity, catalog);
    REQUIRE(faults.size() == 1);
    CHECK(faults[0].text == "Follower will not update, because the entity has no Transform.");
    CHECK(catalog.Add(entity, faults[0].missing));
    CHECK(edit_tools::ListFaults(entity, catalog).empty());
    const Entity other = Make("other");
    entity.GetScript<Follower>().target = other;
    other.Destroy();
    CHECK(test::Mentions(edit_tools::ListFaults(entity, catalog).at(0).text,
                         "Follower refers to an entity that has been deleted"));
}
