// Handles, names, the hierarchy, and switching off.
#include "../support/warnings.hpp"
#include "probe.hpp"

#include <string>
#include <unordered_set>
#include <vector>

using namespace troupe;
using namespace test;

TEST_CASE_FIXTURE(Stage, "a null or dead entity is harmless to ask about, and misuse to use") {
    const Entity dead = scene.CreateEntity("gone");
    dead.Destroy();
    const Entity heir = scene.CreateEntity();
    for (const Entity entity : {Entity{}, dead}) {
        entity.Destroy();
        entity.DestroyLater();
        CHECK_FALSE((entity || entity.IsEnabled() || entity.HasComponent<Tag>() || entity.RemoveComponent<Tag>()));
        CHECK(entity.TryGetComponent<Tag>() == nullptr);
        CHECK_MISUSE("GetComponent<test::Tag>", entity.GetComponent<Tag>());
        CHECK_MISUSE("AddComponent<test::Tag>", entity.AddComponent<Tag>());
        CHECK_MISUSE("AddScript<", entity.AddScript<Probe<>>(log, "x"));
        CHECK_MISUSE("GetName", entity.GetName());
        CHECK_MISUSE("SetEnabled", entity.SetEnabled(true));
        CHECK_MISUSE("SetParent", entity.SetParent(heir));
    }
    CHECK(heir.GetName().empty());
    CHECK(scene.GetEntity(heir.GetId()) == heir);
    CHECK(scene.GetEntity(EntityId{}) == Entity{});
    CHECK(&heir.GetScene() == &scene);
    CHECK(std::unordered_set<Entity>{heir, dead, heir}.size() == 2);
    CHECK(heir.AddComponent<Position>({.x = 1, .y = 2}).y == 2);
    CHECK(heir.AddOrReplaceComponent<Position>({.x = 3, .y = 4}).y == 4);
}

TEST_CASE_FIXTURE(Stage, "a name is kept as typed, and finds the entity that has had it longest") {
    const std::string odd("%s\n\0\xff", 5);
    const Entity a = scene.CreateEntity(odd);
    const Entity b = scene.CreateEntity(odd);
    CHECK(a.GetName() == odd);
    CHECK(scene.FindEntityByName(odd) == a);
    a.SetName("other");
    CHECK(scene.FindEntityByName(odd) == b);
    b.Destroy();
    CHECK_FALSE(scene.FindEntityByName(odd));
    CHECK_FALSE(scene.FindEntityByName(""));
    for (int i = 0; i < 1000; ++i) {
        scene.CreateEntity(std::to_string(i)).Destroy();
    }
    CHECK(scene.FindEntityByName("other") == a);
}

TEST_CASE_FIXTURE(Stage, "children keep their order, and follow a change of parent") {
    const Entity root = scene.CreateEntity();
    const std::vector children{scene.CreateEntity(), scene.CreateEntity(), scene.CreateEntity()};
    for (const Entity child : children) {
        child.SetParent(root);
    }
    children[0].SetParent(root);
    CHECK(root.GetChildren() == children);
    children[1].SetParent(children[2]);
    children[0].SetParent({});
    CHECK(root.GetChildren() == std::vector{children[2]});
    CHECK(children[1].GetParent() == children[2]);
    CHECK(children[0].GetParent() == Entity{});
    root.Destroy();
    CHECK(scene.GetRegistry().Size() == 1);
}

TEST_CASE_FIXTURE(Stage, "a parent that is a descendant, dead or foreign is misuse, and nothing changes") {
    const Entity top = scene.CreateEntity("top");
    const Entity middle = scene.CreateEntity();
    const Entity bottom = scene.CreateEntity("bottom");
    const Entity dead = scene.CreateEntity();
    dead.Destroy();
    middle.SetParent(top);
    bottom.SetParent(middle);
    Scene other;
    CHECK_MISUSE("entity 0 (\"top\") cannot be a child of entity 2 (\"bottom\")", top.SetParent(bottom));
    CHECK_MISUSE("itself", bottom.SetParent(bottom));
    CHECK_MISUSE("is dead", bottom.SetParent(dead));
    CHECK_MISUSE("another scene", bottom.SetParent(other.CreateEntity()));
    CHECK(bottom.GetParent() == middle);
    CHECK_FALSE(top.GetParent());
}

TEST_CASE_FIXTURE(Stage, "destroying runs children before parents and scripts before observers, with all still whole") {
    const Subscription observer = scene.GetRegistry().OnRemove<Tag>(
        [this](EntityId id, Tag&) { log += scene.GetEntity(id).GetName() + "-tagD "; });
    Probe<>& parent = Spawn("p");
    const Entity p = parent.GetEntity();
    const Entity a = Spawn("a").GetEntity();
    const Entity b = Spawn("b").GetEntity();
    a.SetParent(p);
    b.SetParent(p);
    Spawn("aa").On('D', [&] { p.Destroy(); }).GetEntity().SetParent(a);
    a.AddComponent<Tag>();
    p.AddComponent<Tag>();
    parent.On('D', [&] {
        CHECK(a.HasComponent<Tag>());
        CHECK(p.GetChildren().size() == 2);
        CHECK_MISUSE("being destroyed", scene.CreateEntity().SetParent(p));
        CHECK_MISUSE("being destroyed", p.AddScript<Probe<1>>(log, "x"));
    });
    scene.Start();
    scene.GetRegistry().Destroy(p);
    CHECK(Take("D") == "aaD aD a-tagD bD pD p-tagD");
    CHECK(Counted::living == 0);
}

TEST_CASE_FIXTURE(Stage, "a dying child may destroy its parent") {
    const Entity parent = Spawn("p").GetEntity();
    const Entity child = Spawn("c").On('D', [&] { parent.Destroy(); }).GetEntity();
    child.SetParent(parent);
    Spawn("s").GetEntity().SetParent(parent);
    scene.Start();
    child.Destroy();
    CHECK(Take("D") == "cD sD pD");
    CHECK(scene.GetRegistry().Size() == 0);
}

TEST_CASE_FIXTURE(Stage, "disabling reaches descendants, which keep their own switches") {
    const Entity p = Spawn("p").GetEntity();
    const Entity a = Spawn("a").GetEntity();
    const Entity b = Spawn("b").GetEntity();
    a.SetParent(p);
    b.SetParent(p);
    scene.Start();
    log.clear();
    b.SetEnabled(false);
    p.SetEnabled(false);
    p.SetEnabled(false);
    scene.Update(1);
    CHECK(Take() == "bX pX aX");
    CHECK_FALSE(a.IsEnabled());
    p.SetEnabled(true);
    scene.Update(0);
    CHECK(Take("EXU") == "pE aE pU aU");
    a.SetParent(b);
    a.SetParent({});
    b.Destroy();
    CHECK(Take() == "aX aE bD");
}

TEST_CASE_FIXTURE(Stage, "a script on a disabled entity waits, and one that disables itself starts later") {
    const Entity a = Spawn("a").GetEntity();
    a.SetEnabled(false);
    Probe<>& b = Spawn("b");
    b.On('C', [&] { b.GetEntity().SetEnabled(false); });
    Spawn<Probe<1, -1>>("switch").On('L', [&] { a.SetEnabled(true); });
    scene.Update(0);
    CHECK(Take() == "switchC bC switchS switchU switchL");
    b.GetEntity().SetEnabled(true);
    scene.Update(0);
    CHECK(Take("CSEX") == "aC aS bS");
}

TEST_CASE_FIXTURE(Stage, "a scene's loops skip disabled entities unless asked, and the registry's never do") {
    std::vector<Entity> entities;
    for (int i = 0; i < 40; ++i) {
        entities.push_back(scene.CreateEntity());
        entities.back().SetEnabled(i != 5);
        entities.back().AddComponent<Number>(i);
    }
    int visits = 0;
    scene.Each([&](Entity entity, const Number& n) {
        entities[30].SetEnabled(false);
        visits += entity == entities[static_cast<std::size_t>(n.value)] ? 1 : 100;
    });
    CHECK(visits == 38);
    scene.Each<IncludeDisabled>([&](EntityId, const Number&) { ++visits; });
    std::as_const(scene).Each([&](Entity) { ++visits; });
    for (auto [entity, n] : scene.View<Number, IncludeDisabled>()) {
        visits += entity.IsEnabled() ? 0 : n.value;
    }
    CHECK(visits == 38 + 40 + 38 + 35);
    CHECK(scene.GetRegistry().View<Number>().Count() == 40);
}

TEST_CASE_FIXTURE(Stage, "a chain of 100,000 parents is disabled and destroyed without overflowing the stack") {
    const Entity root = scene.CreateEntity();
    Entity leaf = root;
    for (int i = 0; i < 100'000; ++i) {
        const Entity child = scene.CreateEntity();
        child.SetParent(leaf);
        leaf = child;
    }
    root.SetEnabled(false);
    CHECK_FALSE(leaf.IsEnabled());
    root.Destroy();
    CHECK(scene.GetRegistry().Size() == 0);
}

TEST_CASE_FIXTURE(Stage, "Clear keeps a family whole for its hooks, whichever was created first") {
    const Entity child = Spawn("c").GetEntity();
    child.SetParent(Spawn("p").On('D', [&] { CHECK(child.IsAlive()); }).GetEntity());
    scene.Start();
    scene.Clear();
    CHECK(Take("D") == "cD pD");
}

TEST_CASE_FIXTURE(Stage, "a name keeps its text and its bearer while thousands of others come and go") {
    const Entity kept = scene.CreateEntity("kept");
    const std::string& text = kept.GetName();
    std::vector<Entity> crowd;
    crowd.reserve(5000);
    for (int i = 0; i < 5000; ++i) {
        crowd.push_back(scene.CreateEntity(std::to_string(i)));
    }
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        REQUIRE(scene.FindEntityByName(std::to_string(i)) == crowd[i]);
        crowd[i].Destroy();
    }
    const Entity renamed = scene.CreateEntity();
    for (int i = 0; i < 2000; ++i) {
        renamed.SetName("pass " + std::to_string(i));
    }
    CHECK(&text == &kept.GetName());
    CHECK(scene.FindEntityByName("kept") == kept);
    CHECK(scene.FindEntityByName("pass 1999") == renamed);
    CHECK_FALSE(scene.FindEntityByName("pass 1998"));
    CHECK_FALSE(scene.FindEntityByName("17"));
}

TEST_CASE("a component that can move draws one warning when its member function is subscribed") {
    struct Ear {
        void OnTag(const Tag& /*tag*/) { ++heard; }
        int heard = 0;
    };
    struct Eye : Ear {};
    struct Watcher : ScriptableEntity {
        void OnCreate() { Subscribe<&Eye::OnTag>(GetComponent<Eye>()); }
    };
    Scene scene;
    const Entity entity = scene.CreateEntity();
    const auto subscribe = [&](Ear& ear) {
        return WarningsOf([&] { (void)scene.GetEvents().Subscribe<&Ear::OnTag>(ear); });
    };
    Ear& component = entity.AddComponent<Ear>();
    Ear local;
    CHECK(subscribe(local) == "");
    CHECK(Mentions(subscribe(component), "a listener keeps a reference"));
    CHECK(subscribe(component) == "");
    entity.AddComponent<Eye>();
    entity.AddScript<Watcher>();
    CHECK(Mentions(WarningsOf([&] { scene.Start(); }), "Eye"));
}
