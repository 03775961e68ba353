#include "../support/test_memory.hpp"
#include "json_fixture.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

const std::string turret = SceneText(R"(
    {"id": "base", "name": "Turret", "components": {"Health": {"now": 40}, "Transform": {"angle": 2}}},
    {"id": "gun", "parent": "base", "components": {"Transform": {}},
     "scripts": {"Follower": {"target": {"$ref": "base"}}}})");

struct Turrets : Files {
    Prefab Of(const std::string& text) { return LoadPrefab(catalog, folder.Write("other.json", text)).Value(); }
    std::size_t Count() { return scene.GetRegistry().Size(); }

    const std::filesystem::path path = folder.Write("turret.json", turret).make_preferred();
    Prefab prefab = LoadPrefab(catalog, path).Value();
};

/// Plain, with fields on either side of a member that is not one.
struct Serial {
    std::uint8_t a = 0, b = 0;
    std::uint16_t number = ++last;
    std::uint16_t c = 0, d = 0;

    static inline std::uint16_t last = 0;
};

struct Purse {
    explicit Purse(int start) : coins(std::make_shared<int>(start)) {}

    std::string owner;
    std::shared_ptr<int> coins;
};

/// Plain, with a constructor that does whatever the test wants.
struct Meddler {
    Meddler() { action ? action() : void(); }

    int value = 0;

    static inline std::function<void()> action;
};

struct alignas(64) Aligned {
    bool wasAligned = reinterpret_cast<std::uintptr_t>(this) % 64 == 0;
    int value = 0;
};

void Wound(Entity root) {
    root.GetComponent<Health>().now = 1;
}

} // namespace

TEST_CASE_FIXTURE(Turrets, "each of many instances is whole, and is set up before its scripts start") {
    scene.Update(0);
    const Entity wall = scene.CreateEntity();
    std::vector<Entity> roots;
    prefab.Instantiate(
        scene, 3,
        [&](Entity root, std::size_t i) {
            const Follower& gun = root.GetChildren().at(0).GetScript<Follower>();
            CHECK((i == roots.size() && gun.target == root && gun.created == 0));
            CHECK(root.GetComponent<Health>().now == 40);
            CHECK(GetPrefabPath(root) == path.string());
            roots.push_back(root);
        },
        wall);
    CHECK(wall.GetChildren() == roots);
    scene.Update(0);
    CHECK(roots.at(2).GetChildren().at(0).GetScript<Follower>().created == 1);
}

TEST_CASE_FIXTURE(Turrets, "a set-up may leave out the index, and empty braces are still no parent") {
    prefab.Instantiate(scene, 0, Wound);
    CHECK(Count() == 0);
    prefab.Instantiate(scene, 1, Wound);
    CHECK(scene.FindEntityByName("Turret").GetComponent<Health>().now == 1);
    int calls = 0;
    prefab.Instantiate(scene, 2, [&calls, only = std::make_unique<int>(0)](auto /*root*/) mutable { calls = ++*only; });
    CHECK(calls == 2);
    CHECK_FALSE(prefab.Instantiate(scene, {}).GetParent());
    Scene other;
    CHECK_MISUSE("another scene", prefab.Instantiate(other, 2, Wound, scene.CreateEntity()));
    CHECK_MISUSE("at most", prefab.Instantiate(scene, static_cast<std::size_t>(-1), Wound));
}

TEST_CASE_FIXTURE(Turrets, "what a set-up changes is saved as an override") {
    prefab.Instantiate(scene, 200, [](Entity root, std::size_t i) {
        i % 100 == 99 ? Wound(root) : root.Destroy(); // the table of instances is swept meanwhile
    });
    const std::string text = Reload();
    CHECK(test::Mentions(text, R"("Health": {"now": 1})"));
    CHECK_FALSE(test::Mentions(text, "Transform"));
    CHECK(Count() == 4);
    CHECK(GetPrefabPath(scene.FindEntityByName("Turret")) == path.string());
}

TEST_CASE_FIXTURE(Turrets, "an entity that takes the slot of a dead instance is not one") {
    const Entity root = Of(WithComponents("")).Instantiate(scene);
    root.Destroy();
    const Entity heir = scene.CreateEntity();
    REQUIRE(heir.GetId().GetIndex() == root.GetId().GetIndex());
    CHECK(GetPrefabPath(heir).empty());
    CHECK(GetPrefabPath(root).empty());
    CHECK_FALSE(UnpackPrefab(heir));
    CHECK_FALSE(UnpackPrefab(root));
    CHECK_FALSE(UnpackPrefab({}));
}

TEST_CASE_FIXTURE(Turrets, "a disabled instance that is saved over its prefab keeps the prefab's ids") {
    const Entity root = prefab.Instantiate(scene);
    root.SetEnabled(false);
    CHECK(test::Mentions(SavePrefab(root, catalog, path).Value().json, R"("id": "gun")"));
}

TEST_CASE_FIXTURE(Turrets, "an instance has the values that loading its file as a scene gives") {
    const std::string text = WithComponents(R"("Team": "Blue", "Everything": {
        "flag": true, "small": -3, "large": -5000000000, "huge": 18446744073709551615, "single": "-Infinity",
        "precise": 0.1, "text": "a text that is too long to be stored in place", "team": "Azure", "layers": 3,
        "handle": {"$ref": "a"}, "id": {"$ref": "a"}, "grid": [[1, 2], [3]], "ends": [{"y": 4}], "goal": {"x": 5},
        "items": [{"amount": 6, "owner": {"$ref": "a"}}], "tree": {"branches": [{"value": 7}]}, "unknown": 8},
        "Stranger": {"friend": {"$ref": "a"}})");
    REQUIRE(Load(text));
    const std::string loaded = Save();
    scene.Clear();
    const Entity root = Of(text).Instantiate(scene);
    CHECK(root.GetComponent<Everything>().handle == root);
    CHECK(UnpackPrefab(root));
    CHECK(Replaced(Save(), GetStableId(root), "a") == loaded);
}

TEST_CASE_FIXTURE(Turrets, "each instance is constructed anew, so members that are not fields are its own") {
    catalog.AddComponent<Serial>("Serial")
        .Field("a", &Serial::a)
        .Field("b", &Serial::b)
        .Field("c", &Serial::c)
        .Field("d", &Serial::d);
    catalog.AddComponent<Purse>("Purse", 5).Field("owner", &Purse::owner);
    catalog.AddComponent<Aligned>("Aligned").Field("value", &Aligned::value);
    const Prefab made = Of(WithComponents(R"("Serial": {"a": 1, "b": 2, "c": 3, "d": 4}, "Purse": {"owner": "Ann"},
        "Aligned": {"value": 6})"));
    Serial::last = 0;
    made.Instantiate(scene, 3, [](Entity root, std::size_t i) {
        const Serial& serial = root.GetComponent<Serial>();
        CHECK(serial.number == i + 1);
        CHECK((serial.a == 1 && serial.b == 2 && serial.c == 3 && serial.d == 4));
        const Purse& purse = root.GetComponent<Purse>();
        CHECK((purse.owner == "Ann" && *purse.coins == 5 && purse.coins.use_count() == 1));
        CHECK((root.GetComponent<Aligned>().wasAligned && root.GetComponent<Aligned>().value == 6));
    });
    CHECK(Serial::last == 3);
}

TEST_CASE_FIXTURE(Turrets, "an observer hears of a filled component, when all of the instance's entities exist") {
    int heard = 0;
    const Subscription watch = scene.GetRegistry().OnAdd<Health>([&](EntityId id, Health& health) {
        heard += health.now;
        CHECK(scene.GetEntity(id).GetChildren().size() == 1);
    });
    prefab.Instantiate(scene, 2, Wound);
    CHECK(heard == 80);
}

TEST_CASE_FIXTURE(Turrets, "a prefab's component replaces one that an observer added first") {
    const Subscription watch = scene.GetRegistry().OnAdd<Transform>(
        [&](EntityId id, Transform&) { scene.GetEntity(id).AddComponent<Health>(7); });
    CHECK(prefab.Instantiate(scene).GetComponent<Health>().now == 40);
}

TEST_CASE_FIXTURE(Turrets, "an instance that an observer destroys is not set up") {
    const Subscription watch =
        scene.GetRegistry().OnAdd<Transform>([&](EntityId id, Transform&) { scene.GetEntity(id).Destroy(); });
    int calls = 0;
    prefab.Instantiate(scene, 2, [&calls](Entity) { ++calls; });
    CHECK((calls == 0 && Count() == 0));
}

TEST_CASE_FIXTURE(Turrets, "a plain component's constructor may throw, or destroy its entity") {
    catalog.AddComponent<Meddler>("Meddler").Field("value", &Meddler::value);
    const Prefab made = Of(SceneText(R"({"name": "Doomed", "components": {"Health": {}, "Meddler": {}}})"));
    Meddler::action = [] { throw test::Accident(); };
    CHECK_THROWS_AS(made.Instantiate(scene), test::Accident);
    Meddler::action = [this] { scene.FindEntityByName("Doomed").Destroy(); };
    CHECK_FALSE(made.Instantiate(scene).IsAlive());
    Meddler::action = nullptr;
    CHECK(Count() == 0);
}

TEST_CASE_FIXTURE(Turrets, "a set-up that throws takes its own instance with it, and leaves those before") {
    const auto failAtThird = [](Entity, std::size_t i) { i == 2 ? throw test::Accident() : void(); };
    CHECK_THROWS_AS(prefab.Instantiate(scene, 5, failAtThird), test::Accident);
    CHECK(Count() == 4);
    scene.Update(0);
}

TEST_CASE_FIXTURE(Turrets, "no more instances are made once a set-up has destroyed their parent") {
    const Entity wall = scene.CreateEntity();
    int calls = 0;
    prefab.Instantiate(scene, 5, [&](Entity) { ++calls == 2 ? wall.Destroy() : void(); }, wall);
    CHECK((calls == 2 && Count() == 0));
}

TEST_CASE_FIXTURE(Turrets, "a set-up's Clear waits for the call to end, and leaves what that set-up made after it") {
    Entity survivor;
    prefab.Instantiate(scene, 3, [&](Entity root, std::size_t i) {
        if (i == 1) {
            scene.Clear();
            survivor = scene.CreateEntity();
        }
        CHECK(root.IsAlive());
    });
    CHECK((survivor.IsAlive() && Count() == 1));
}

TEST_CASE_FIXTURE(Turrets, "a set-up's Start waits, so no script starts before every instance is set up") {
    std::vector<Entity> guns;
    prefab.Instantiate(scene, 2, [&](Entity root) {
        guns.push_back(root.GetChildren().at(0));
        scene.Start();
        CHECK(guns.front().GetScript<Follower>().created == 0);
    });
    CHECK(guns.back().GetScript<Follower>().created == 1);
}

TEST_CASE_FIXTURE(Turrets, "running a frame from a set-up is misuse") {
    CHECK_MISUSE("Only the game's loop runs frames", prefab.Instantiate(scene, 2, [&](Entity) { scene.Update(0); }));
    CHECK(Count() == 0);
}

TEST_CASE_FIXTURE(Turrets, "a set-up may instantiate, and may assign or destroy the prefab") {
    auto only = std::make_unique<Prefab>(LoadPrefab(catalog, path).Value());
    std::vector<std::string> paths;
    only->Instantiate(scene, 3, [&](Entity root, std::size_t i) {
        paths.push_back(GetPrefabPath(root));
        CHECK(root.GetChildren().at(0).GetScript<Follower>().target == root);
        if (i == 0) {
            only->Instantiate(scene, 2, Wound, root);
            *only = Of(WithComponents(""));
        }
        root.Destroy();
        prefab.Instantiate(scene, 200, [](Entity other) { other.Destroy(); }); // only the outer call needs its prefab
        if (i == 1) {
            only.reset();
        }
    });
    CHECK(paths == std::vector(3, path.string()));
}

TEST_CASE_FIXTURE(Turrets, "a set-up that destroys the catalog makes the next instance misuse") {
    std::optional<Catalog> types(std::in_place);
    const Prefab made = LoadPrefab(*types, path).Value();
    CHECK_MISUSE("TypeCatalog", made.Instantiate(scene, 2, [&](Entity) { types.reset(); }));
    CHECK(Count() == 2);
}

TEST_CASE_FIXTURE(Turrets, "threads may instantiate one prefab at once, each in its own scene") {
    const auto fill = [this](std::size_t& count) {
        Scene own;
        prefab.Instantiate(own, 100, [&](Entity root) { Prefab(prefab).Instantiate(own, root); });
        count = own.GetRegistry().Size();
    };
    std::size_t counts[2] = {};
    std::thread other([&] { fill(counts[0]); });
    fill(counts[1]);
    other.join();
    CHECK((counts[0] == 400 && counts[1] == 400));
}

TEST_CASE_FIXTURE(Turrets, "whenever memory runs out, only whole instances are left") {
    bool done = false;
    for (std::size_t granted = 0; !done; ++granted) {
        test::TestMemory memory;
        Scene tight(memory);
        std::size_t whole = 0;
        memory.RefuseAfter(granted);
        done = test::Succeeds([&] { prefab.Instantiate(tight, 40, [&whole](Entity) { ++whole; }); });
        memory.GrantAll();
        CHECK(tight.GetRegistry().Size() == 2 * whole);
        CHECK(GetPrefabPath(prefab.Instantiate(tight)) == path.string());
    }
}
