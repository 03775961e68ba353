#include "../support/support.hpp"
#include "game_types.hpp"

#include <memory>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct Owning {
    std::unique_ptr<int> held;
};

struct Fragile {
    Fragile() = default;
    Fragile(const Fragile& /*other*/) { throw test::Accident(); }
};

template <int Number>
struct Logger : ScriptableEntity {
    void OnUpdate() const { GetResource<std::string>() += std::to_string(Number); }
};

/// A turret with a barrel, under a tank, each pointing at the others.
struct Tank {
    explicit Tank(Scene& scene)
        : hull(scene.CreateEntity("Hull")), turret(scene.CreateEntity("Turret")), barrel(scene.CreateEntity("Barrel")) {
        turret.SetParent(hull);
        barrel.SetParent(turret);
        barrel.SetEnabled(false);
        turret.AddComponent<Transform>();
        turret.AddScript<Follower>().target = barrel;
        Everything& links = barrel.AddComponent<Everything>();
        links.handle = hull;
        links.id = turret;
        links.items = {{"shell", 2, barrel}};
    }

    Entity hull, turret, barrel;
};

} // namespace

TEST_CASE("a duplicate points at its own parts, and still at what is outside it") {
    const Catalog catalog;
    Scene scene;
    const Tank tank(scene);
    scene.Update(0);
    const CopyReport report = CopyEntity(tank.turret, scene, catalog);
    const Entity turret = report.roots.at(0);
    const Entity barrel = turret.GetChildren().at(0);
    CHECK(report.skipped.empty());
    CHECK(tank.hull.GetChildren() == std::vector{tank.turret, turret});
    CHECK(barrel.GetName() == "Barrel");
    CHECK(!barrel.IsEnabledSelf());
    CHECK(turret.GetScript<Follower>().target == barrel);
    CHECK(barrel.GetComponent<Everything>().id == turret.GetId());
    CHECK(barrel.GetComponent<Everything>().items.at(0).owner == barrel);
    CHECK(barrel.GetComponent<Everything>().handle == tank.hull);
    CHECK(GetStableId(turret) != GetStableId(tank.turret));

    scene.Update(0);
    CHECK(turret.GetScript<Follower>().created == 2); // the member is copied, and the copy has its own OnCreate
    CHECK(turret.GetScript<Follower>().GetEntity() == turret);
}

TEST_CASE("in another scene, a reference to what was left behind is null") {
    const Catalog catalog;
    Scene scene;
    Scene other;
    const Tank tank(scene);
    const Entity turret = CopyEntity(tank.turret, other, catalog).roots.at(0);
    CHECK(!turret.GetParent());
    CHECK(turret.GetChildren().at(0).GetComponent<Everything>().handle == Entity());
}

TEST_CASE("a copied scene plays and ends, and the original is untouched") {
    const Catalog catalog;
    Scene edited;
    const Entity dead = edited.CreateEntity();
    const Tank tank(edited);
    tank.hull.AddComponent<Everything>().id = dead; // in the copy, this id would be the hull's
    dead.Destroy();
    {
        Scene playing;
        CHECK(CopyScene(edited, playing, catalog).roots.size() == 1);
        const Entity turret = FindByStableId(playing, GetStableId(tank.turret));
        CHECK(turret.GetScript<Follower>().target == playing.FindEntityByName("Barrel"));
        CHECK(!turret.GetParent().GetComponent<Everything>().id);
        playing.Update(0);
        CHECK(turret.GetComponent<Transform>().position.x == 1);
        turret.Destroy();
    }
    CHECK(tank.turret.GetComponent<Transform>().position.x == 0);
    CHECK(tank.turret.GetScript<Follower>().created == 0);
    CHECK_MISUSE("into itself", CopyScene(edited, edited, catalog));
}

TEST_CASE("a copied scene runs its script types in the original's order") {
    TypeCatalog catalog;
    catalog.AddScript<Logger<1>>("One");
    catalog.AddScript<Logger<2>>("Two");
    Scene scene;
    const Entity first = scene.CreateEntity();
    scene.CreateEntity().AddScript<Logger<2>>();
    first.AddScript<Logger<1>>();
    Scene copy;
    const std::string& log = copy.GetRegistry().EmplaceResource<std::string>();
    CHECK(CopyScene(scene, copy, catalog).skipped.empty());
    copy.Update(0);
    CHECK(log == "21");
}

TEST_CASE("types that cannot be copied are reported by name, once, unless they are ignored") {
    Catalog catalog;
    catalog.AddComponent<Owning>("Box");
    catalog.Ignore<test::Number>();
    Scene scene;
    const Tank tank(scene);
    for (const Entity entity : {tank.hull, tank.barrel}) {
        entity.AddComponent<Owning>();
        entity.AddComponent<test::Tag>();
        entity.AddComponent<test::Number>();
    }
    const CopyReport report = CopyEntity(tank.hull, scene, catalog);
    CHECK(report.skipped == std::vector<std::string>{"test::Tag", "Box"});
    CHECK(!report.roots.at(0).HasComponent<test::Number>());
}

TEST_CASE("a copy that throws leaves nothing behind") {
    Catalog catalog;
    catalog.AddComponent<Fragile>("Brittle");
    Scene scene;
    const Tank tank(scene);
    tank.barrel.AddComponent<Fragile>();
    CHECK_THROWS_AS((void)CopyEntity(tank.turret, scene, catalog), test::Accident);
    CHECK(scene.GetRegistry().Size() == 3);
    CHECK(tank.hull.GetChildren().size() == 1);
}

TEST_CASE("an observer may destroy the copy, or the original, as it is made") {
    const Catalog catalog;
    for (const bool original : {false, true}) {
        Scene scene;
        const Tank tank(scene);
        const Subscription observer = scene.GetRegistry().OnAdd<Transform>(
            [&](EntityId id, Transform&) { scene.GetRegistry().Destroy(original ? tank.turret.GetId() : id); });
        CHECK(CopyEntity(tank.turret, scene, catalog).roots.at(0).IsAlive() == original);
        CHECK(scene.GetRegistry().Size() == 3);
    }
}

TEST_CASE("a chain of 100,000 is copied without recursion") {
    const Catalog catalog;
    Scene scene;
    const Entity root = scene.CreateEntity();
    Entity last = root;
    for (int i = 1; i < 100'000; ++i) {
        const Entity next = scene.CreateEntity();
        next.SetParent(std::exchange(last, next));
    }
    CHECK(CopyEntity(root, scene, catalog).roots.size() == 1);
    CHECK(scene.GetRegistry().Size() == 200'000);
}

TEST_CASE("the tests' search of a text is not misled by what an invented id happens to spell") {
    Scene scene;
    const std::string id = GetStableId(scene.CreateEntity());
    const std::string text = R"({"id": ")" + id + R"(/0123456789ab/x"})";
    CHECK((!test::Mentions(text, id.substr(4, 5)) && !test::Mentions(text, "89ab")));
    CHECK((test::Mentions(text, id) && test::Mentions(text, "89ab/x") && test::Mentions(text + "89ab", "89ab")));
}

TEST_CASE("a stable id names one living entity, and is not passed on with its slot") {
    Scene scene;
    CHECK(!FindByStableId(scene, "nobody"));
    const Entity first = scene.CreateEntity();
    const Entity second = scene.CreateEntity();
    const std::string id = GetStableId(first);
    CHECK(GetStableId(first) == id);
    CHECK(FindByStableId(scene, id) == first);
    CHECK(GetRootEntities(scene) == std::vector{first, second});
    first.Destroy();
    const Entity heir = scene.CreateEntity();
    CHECK(GetStableId(heir) != id);
    CHECK(!FindByStableId(scene, id));
    CHECK(GetRootEntities(scene) == std::vector{second, heir});
    CHECK_MISUSE("GetStableId", GetStableId(first));
}
