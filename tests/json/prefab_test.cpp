#include "json_fixture.hpp"

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

using namespace troupe;
using namespace sample;

namespace {

const std::string guard = SceneText(R"(
    {"id": "hat", "name": "Hat", "parent": "body", "scripts": {"Follower": {"target": {"$ref": "body"}}}},
    {"id": "body", "name": "Guard", "components": {"Health": {"now": 40}, "Transform": {"position": {"x": 1, "y": 2}}}},
    {"id": "feather", "parent": "hat"})");

struct Prefabs : Files {
    const std::filesystem::path path = folder.Write("npc/guard.json", guard).make_preferred();
    const Prefab prefab = LoadPrefab(catalog, path).Value();
};

} // namespace

TEST_CASE_FIXTURE(Prefabs, "each instance's references point at its own entities") {
    const Entity first = prefab.Instantiate(scene);
    const Entity second = prefab.Instantiate(scene, first);
    CHECK(first.GetChildren().at(0).GetScript<Follower>().target == first);
    CHECK(second.GetChildren().at(0).GetScript<Follower>().target == second);
    CHECK(second.GetParent() == first);
    CHECK(second.GetComponent<Health>().now == 40);
    CHECK(GetPrefabPath(second) == path.string());
    Scene other;
    CHECK_MISUSE("another scene", prefab.Instantiate(other, first));
}

TEST_CASE_FIXTURE(Prefabs, "an instance is saved as its differences, so it follows a changed prefab elsewhere") {
    const Entity instance = prefab.Instantiate(scene);
    instance.GetComponent<Transform>().position.y = 9;
    const std::string id = GetStableId(instance);
    const std::string text = Save();
    CHECK(test::Mentions(text, R"("prefab": "npc/guard.json")"));
    CHECK(test::Mentions(text, R"("Transform": {"position": {"y": 9.0}})"));
    CHECK(!test::Mentions(text, "Health"));
    CHECK(!test::Mentions(text, "overrides"));

    folder.Write("npc/guard.json", Replaced(guard, R"({"x": 1, "y": 2})", R"({"x": 5, "y": 6})"));
    Reload();
    CHECK(Id(id).GetComponent<Transform>().position.x == 5);
    CHECK(Id(id).GetComponent<Transform>().position.y == 9);
    CHECK(UnpackPrefab(Id(id)));
    CHECK(test::Mentions(Save(), "Health"));
}

TEST_CASE_FIXTURE(Prefabs, "an id that a member was given before the first save survives it") {
    const Entity hat = prefab.Instantiate(scene).GetChildren().at(0);
    const std::string id = GetStableId(hat);
    Reload();
    CHECK(Id(id).GetName() == "Hat");
}

TEST_CASE_FIXTURE(Prefabs, "a duplicate of an instance is an instance") {
    const Entity copy = CopyEntity(prefab.Instantiate(scene), scene, catalog).roots.at(0);
    CHECK(GetPrefabPath(copy) == path.string());
    CHECK(!test::Mentions(Save(), "Follower"));
}

TEST_CASE_FIXTURE(Prefabs, "prefabs nest, and the outer override wins") {
    folder.Write("npc/squad.json", SceneText(R"({"id": "squad"},
        {"id": "chief", "parent": "squad", "prefab": "guard.json", "components": {"Health": {"now": 80, "lives": 5}}})"));
    (void)Load(SceneText(R"({"id": "s", "prefab": "npc/squad.json",
        "overrides": {"chief": {"components": {"HitPoints": {"current": 90}}}, "chief/hat": null}})"))
        .Value();
    CHECK(Id("s/chief").GetComponent<Health>().now == 90);
    CHECK(Id("s/chief").GetComponent<Health>().lives == 5);
    CHECK(Id("s/chief").GetComponent<Transform>().position.x == 1);
    CHECK(scene.GetRegistry().Size() == 2); // the feather went with the hat
}

TEST_CASE_FIXTURE(Prefabs, "an override of an entity that the prefab has lost is reported and kept") {
    const LoadReport report =
        Load(SceneText(R"({"id": "g", "prefab": "npc/guard.json", "overrides": {"cap": {"name": "Mine"}}})")).Value();
    CHECK(report.warnings.at(0).cause == "the prefab has no entity with this id.");
    CHECK(test::Mentions(Save(), R"("cap": {"name": "Mine"})"));
}

TEST_CASE_FIXTURE(Prefabs, "an instance saved over its own prefab is written in full") {
    const Entity instance = prefab.Instantiate(scene, scene.CreateEntity());
    instance.GetComponent<Health>().now = 41;
    instance.AddScript<Follower>().target = instance.GetParent();
    CHECK(test::Mentions(SavePrefab(instance, catalog, path).Value().warnings.at(0).cause, "outside the prefab"));
    CHECK(LoadPrefab(catalog, path).Value().Instantiate(scene).GetComponent<Health>().now == 41);
}

TEST_CASE_FIXTURE(Prefabs, "saving a changed instance over its prefab keeps the ids that other files override") {
    (void)SavePrefab(prefab.Instantiate(scene), catalog, path).Value();
    scene.Clear();
    CHECK(Load(SceneText(R"({"id": "g", "prefab": "npc/guard.json", "overrides": {"hat": {"name": "Cap"}}})"))
              .Value()
              .warnings.empty());
    CHECK(Id("g/hat").GetName() == "Cap");
}

TEST_CASE_FIXTURE(Prefabs, "so does saving an instance that is within another") {
    folder.Write("camp.json", SceneText(R"({"id": "c"}, {"id": "a", "prefab": "npc/guard.json", "parent": "c"})"));
    const Entity camp = LoadPrefab(catalog, folder / "camp.json").Value().Instantiate(scene);
    camp.SetEnabled(false);
    (void)SavePrefab(camp.GetChildren().at(0), catalog, path).Value();
    for (const std::string id : {"body", "hat", "feather"}) {
        CHECK(test::Mentions(test::TextOf(path), R"("id": ")" + id + '"'));
    }
}

TEST_CASE_FIXTURE(Prefabs, "an override of what is now the prefab's root is reported and kept") {
    const auto report =
        Load(SceneText(R"({"id": "g", "prefab": "npc/guard.json", "overrides": {"body": {"name": "Old"}}})")).Value();
    CHECK(test::Mentions(report.warnings.at(0).cause, "the prefab's root"));
    CHECK(Id("g").GetName() == "Guard");
    CHECK(test::Mentions(Save(), R"("name": "Old")"));
}

TEST_CASE_FIXTURE(Prefabs, "a fault in or around a prefab names the file that has it") {
    const auto use = [&](const std::string& rest) { return Load(SceneText(R"({"id": "g", "prefab": )" + rest + "}")); };
    folder.Write("a.json", SceneText(R"({"prefab": "npc/b.json"})"));
    folder.Write("npc/b.json", SceneText(R"({"prefab": "../a.json"})"));
    const auto shown = [&](const char* name) { return (folder / name).make_preferred().string(); };
    CHECK_ERROR("b.json:2: entities[0].prefab: a prefab contains itself: " + shown("a.json") + " -> " +
                    shown("npc/b.json") + " -> " + shown("a.json") + ".",
                use(R"("a.json")"));
    CHECK_ERROR("level.json:2: entities[0].prefab: " + shown("none.json") + ": cannot read", use(R"("none.json")"));
    folder.Write("two.json", SceneText("{}, {}"));
    CHECK_ERROR("two.json:1: entities: a prefab has one entity without a parent, and this has 2", use(R"("two.json")"));
    CHECK_ERROR("level.json:2: entities[0].overrides.hat.scripts.Follower.speed: expected a number",
                use(R"("npc/guard.json", "overrides": {"hat": {"scripts": {"Follower": {"speed": true}}}})"));
    CHECK_ERROR("cycle", use(R"("npc/guard.json", "parent": "g/feather")"));
    CHECK_ERROR("no entity in this file", use(R"("npc/guard.json"}, {"id": "h"}, {"parent": "h/hat")"));
    CHECK(scene.GetRegistry().Size() == 0);
}

TEST_CASE_FIXTURE(Files, "prefabs that multiply past the limit are refused before they are expanded") {
    const auto thousand = [](const std::string& file) {
        std::string entities = R"({"id": "r"})";
        for (int i = 0; i < 1100; ++i) {
            entities += R"(, {"parent": "r", "prefab": ")" + file + "\"}";
        }
        return SceneText(entities);
    };
    int reads = 0;
    const LoadOptions packed{.readFile = [&](const std::filesystem::path& file) -> Result<std::string> {
        ++reads;
        return file == "leaf" ? SceneText("{}") : thousand(file == "tree" ? "branch" : "leaf");
    }};
    CHECK_ERROR("over the limit of 1,000,000 entities", LoadScene(scene, catalog, "tree", packed));
    CHECK(reads == 3);
}

TEST_CASE_FIXTURE(Files, "a small file whose prefabs would fill the memory is refused before they are expanded") {
    const auto instances = [](const std::string& id) {
        std::string entities = "{}";
        for (int i = 0; i < 900; ++i) {
            entities += R"(, {"prefab": "part.json", "id": ")" + id + std::to_string(i) + "\"}";
        }
        return SceneText(entities);
    };
    std::string zeros = "0";
    for (int i = 0; i < 100'000; ++i) {
        zeros += ",0";
    }
    folder.Write("part.json", WithComponents("\"Tiles\": [" + zeros + "]"));
    CHECK_ERROR("1 GiB", Load(instances("a")));

    std::string crowd = R"({"id": "r"})";
    for (int i = 0; i < 1000; ++i) {
        crowd += R"(, {"parent": "r"})";
    }
    folder.Write("part.json", SceneText(crowd));
    CHECK_ERROR("1 GiB", Load(instances(std::string(2000, 'a'))));
}

TEST_CASE_FIXTURE(Prefabs, "an instance saved over its prefab by another path does not make it contain itself") {
    std::error_code refused; // as Windows may
    std::filesystem::create_directory_symlink(folder / "npc", folder / "link", refused);
    const std::filesystem::path other = folder / (refused ? "npc/../npc/guard.json" : "link/guard.json");
    (void)SavePrefab(prefab.Instantiate(scene), catalog, other).Value();
    CHECK(test::ErrorOf(LoadPrefab(catalog, path)) == "(it succeeded)");
    CHECK(test::Mentions(test::TextOf(path), R"("id": "hat")"));
}

TEST_CASE_FIXTURE(Files, "a list in an override replaces the prefab's, and takes nothing from its items") {
    folder.Write("bag.json", WithComponents(R"("Everything": {"items": [{"name": "arrow", "count": 20}]})"));
    (void)Load(
        SceneText(R"({"id": "b", "prefab": "bag.json", "components": {"Everything": {"items": [{"name": "bow"}]}}})"))
        .Value();
    CHECK(Id("b").GetComponent<Everything>().items.at(0).count == 1);
}

TEST_CASE_FIXTURE(Prefabs, "the long ids of an unpacked instance load again") {
    const std::string id(1024, 'g');
    (void)Load(SceneText(R"({"prefab": "npc/guard.json", "id": ")" + id + "\"}")).Value();
    UnpackPrefab(Id(id));
    Reload();
    CHECK(Id(id + "/hat").GetName() == "Hat");
}

TEST_CASE_FIXTURE(Files, "an entity with more components than a file may give it is not saved") {
    folder.Write("many.json", WithComponents(ManyMembers(1024, "{}")));
    (void)Load(SceneText(R"({"id": "m", "prefab": "many.json", "components": {"Marker": {}}})")).Value();
    UnpackPrefab(Id("m"));
    CHECK_ERROR("at most 1,024 components", SceneToJson(scene, catalog));
}

TEST_CASE_FIXTURE(Files, "an unknown object of 100,000 members is overridden and compared in linear time") {
    const auto table = [](const char* value, bool backwards) {
        return "\"Table\": {" + ManyMembers(100'000, value, backwards) + "}, \"Rows\": [{" +
               ManyMembers(100'000, "0", backwards) + "}]";
    };
    folder.Write("table.json", WithComponents(table("1", false)));
    (void)Load(SceneText(R"({"prefab": "table.json", "components": {)" + table("2", true) + "}}")).Value();
    const std::string text = Save();
    CHECK(test::Mentions(text, "\"k99999\": 2"));
    CHECK(!test::Mentions(text, "Rows"));
}

TEST_CASE_FIXTURE(Files, "a wrong id among very many is refused without a search for the nearest") {
    std::string entities = R"({"parent": "nobody"})";
    for (int i = 0; i < 3000; ++i) {
        entities += R"(, {"id": "e)" + std::to_string(i) + "\"}";
    }
    CHECK(Load(SceneText(entities)).Error().cause == "no entity in this file has the id \"nobody\".");
}

TEST_CASE_FIXTURE(Files, "what an override's list leaves out of an array has its default, and not the prefab's value") {
    struct Gears {
        std::array<int, 3> ratios{4, 5, 6};
    };
    struct Car {
        std::optional<Gears> gears;
    };
    catalog.AddType<Gears>("Gears").Field("ratios", &Gears::ratios, {"steps"});
    catalog.AddComponent<Car>("Car").Field("gears", &Car::gears);
    folder.Write("car.json", WithComponents(R"("Car": {"gears": {"ratios": [1, 2, 3]}},
        "Everything": {"ends": [{"x": 1, "y": 2}, {"x": 3}], "grid": [[7]]})"));
    (void)Load(SceneText(R"({"id": "c", "prefab": "car.json",
        "components": {"Car": {"gears": {"steps": [9]}}, "Everything": {"ends": [{"x": 8}]}}})"))
        .Value();
    CHECK(Id("c").GetComponent<Car>().gears->ratios == std::array{9, 5, 6});
    const Everything& all = Id("c").GetComponent<Everything>();
    CHECK(all.ends[0].y == 0);
    CHECK(all.ends[1].x == 0);
    CHECK(all.grid[0][0] == 7);
}
