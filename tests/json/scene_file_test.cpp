#include "json_fixture.hpp"

#include <bit>
#include <cmath>
#include <filesystem>
#include <string>

using namespace troupe;
using namespace sample;

namespace {

const std::filesystem::path samples = TROUPE_TEST_SAMPLES;

/// A later build of the game, as an earlier one meets its files.
const std::string fromLaterBuild = SceneText(R"(
    {"id": "a", "components": {"Shield": {"bearer": {"$ref": "b"}, "$$ref": [1, 2.0, "x", null]},
                               "Health": {"now": 5, "armour": 2},
                               "Everything": {"items": [{"name": "axe", "weight": 9}, {"name": "bow", "weight": 1}]}},
                "scripts": {"Dancer": {"style": "waltz"}}},
    {"id": "b", "components": {"Shield": {}}})");

} // namespace

TEST_CASE_FIXTURE(Files, "a scene of format version 1 opens whole, and is saved as it was") {
    const LoadReport report = LoadScene(scene, catalog, samples / "version1.json").Value();
    CHECK(report.warnings.empty());
    CHECK(report.roots == std::vector{Id("hero")});
    CHECK(scene.GetRegistry().Size() == 4);
    CHECK(Id("hero").GetName() == "Zo\xC3\xAB \"the bold\"");
    const Everything& all = Id("hero").GetComponent<Everything>();
    CHECK(all.large == INT64_MAX);
    CHECK(all.huge == UINT64_MAX);
    CHECK(all.single == 0.1F);
    CHECK(all.precise == -HUGE_VAL);
    CHECK(all.handle.GetName() == "Helmet");
    CHECK(all.grid[1][0] == 3);
    CHECK(std::isnan(all.ends[0].x));
    CHECK(std::signbit(all.ends[0].y));
    CHECK(std::bit_cast<std::uint32_t>(all.ends[1].x) == 0xFFC00001U);
    CHECK(all.tree.branches.at(0).value == 2);
    CHECK(Id("guard").GetChildren() == std::vector{Id("torch"), Id("guard/hat")});
    CHECK(Id("guard").GetComponent<Health>().now == 40);
    CHECK(Id("guard").GetComponent<Health>().lives == 1);
    CHECK(!Id("guard").HasComponent<Marker>());
    CHECK(!Id("torch").IsEnabled());
    CHECK(Id("torch").IsEnabledSelf());
    CHECK(SceneToJson(scene, catalog, samples / "version1.json").Value().json ==
          test::TextOf(samples / "version1.json"));
}

TEST_CASE_FIXTURE(Files, "a file as people save it loads as a clean one does") {
    const std::string clean =
        SceneText(R"({"id": "a", "name": "A", "components": {"Health": {"now": 5, "lives": 3}, "Team": "Blue"}})");
    (void)Load(clean).Value();
    const std::string expected = Save();
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + clean, clean + "\n", clean + " // the end", clean + " // caf\xE9",
          Replaced(expected, "\n", "\r\n"), Replaced(expected, "  ", "\t"),
          "// a level\n" + Replaced(clean, ",", ", /* and */"), Replaced(clean, "5", "5.0"),
          Replaced(clean, "5", "0.5e1"), Replaced(clean, "1,", "1.0,"), Replaced(clean, ", \"lives\": 3", ""),
          Replaced(Replaced(Replaced(clean, "Health", "HitPoints"), "now", "current"), "Blue", "Azure"),
          std::string(R"({"entities": [{"components": {"Team": "Blue", "Health": {"lives": 3, "now": 5}}, "name": "A",
                           "id": "a"}], "version": 1, "format": "troupe scene"})")}) {
        CAPTURE(variant);
        scene.Clear();
        CHECK(Load(variant).Value().warnings.empty());
        CHECK(Save() == expected);
    }
}

TEST_CASE_FIXTURE(Files, "saving twice gives the same bytes, and a small change a small diff") {
    for (int i = 0; i < 5; ++i) {
        scene.CreateEntity("Thing" + std::to_string(i)).AddComponent<Health>(i);
    }
    const std::string first = Save();
    scene.GetRegistry().Compact();
    CHECK(Save() == first);
    CHECK(Reload() == first);
    CHECK(Save() == first);
    scene.FindEntityByName("Thing3").GetComponent<Health>().now = 77;
    CHECK(Save() == Replaced(first, "\"now\": 3", "\"now\": 77"));

    scene.FindEntityByName("Thing0").Destroy();
    const std::string before = Save();
    scene.CreateEntity("Newcomer"); // it takes the first slot, but the last place
    CHECK(Save().starts_with(before.substr(0, before.rfind("\n  ]"))));
}

TEST_CASE_FIXTURE(Files, "references in a file point at the entities that it made, even later ones") {
    const std::string text =
        SceneText(R"({"id": "a", "parent": "b", "scripts": {"Follower": {"target": {"$ref": "b"}}}}, {"id": "b"})");
    const Entity first = Load(text).Value().roots.at(0);
    const Entity second = Load(text).Value().roots.at(0);
    CHECK(first.GetChildren().at(0).GetScript<Follower>().target == first);
    CHECK(second.GetChildren().at(0).GetScript<Follower>().target == second);
    CHECK(Id("b") == first);
    CHECK(GetStableId(second) != "b");
    Reload();
    CHECK(scene.GetRegistry().Size() == 4);
}

TEST_CASE_FIXTURE(Files, "what this build does not know is reported once, kept, and written back") {
    const std::vector<DataError> warnings = Load(fromLaterBuild).Value().warnings;
    REQUIRE(warnings.size() == 4);
    CHECK(test::Mentions(warnings[0].ToString(), "level.json:3: entities[0].components.Shield: unknown component."));
    CHECK(warnings[1].place == "entities[0].components.Health.armour");
    CHECK(warnings[2].place == "entities[0].components.Everything.items[0].weight");
    CHECK(warnings[3].cause == "unknown script.");

    Id("a").GetComponent<Health>().now = 6;
    std::vector<Item>& items = Id("a").GetComponent<Everything>().items;
    items.erase(items.begin());
    Scene copy;
    CHECK(CopyScene(scene, copy, catalog).skipped.empty());
    const std::string text = SceneToJson(copy, catalog).Value().json;
    CHECK(test::Mentions(text, R"("Shield": {"bearer": {"$ref": "b"}, "$$ref": [1, 2.0, "x", null]})"));
    CHECK(test::Mentions(text, R"("Health": {"now": 6, "lives": 3, "armour": 2})"));
    CHECK(test::Mentions(text, R"([{"name": "bow", "count": 1, "owner": null, "weight": 1}])"));
    CHECK(test::Mentions(text, R"("Dancer": {"style": "waltz"})"));

    Id("a").RemoveComponent<Health>();
    CHECK(!test::Mentions(Save(), "armour"));
    Id("a").AddComponent<Health>();
    CHECK(test::Mentions(Save(), "armour"));
    const Entity again = Load(fromLaterBuild).Value().roots.at(1);
    CHECK(test::Mentions(Save(), R"({"bearer": {"$ref": ")" + GetStableId(again)));
}

TEST_CASE_FIXTURE(Files, "a strict load refuses what it does not know") {
    CHECK_ERROR("one.json:2: entities[0].components.Helth: unknown component. Did you mean \"Health\"?",
                SceneFromJson(scene, catalog, WithComponents(R"("Helth": {})"), "one.json", {.strict = true}));
    CHECK(scene.GetRegistry().Size() == 0);
}

TEST_CASE_FIXTURE(Files, "what cannot be saved is reported") {
    Scene other;
    const Entity entity = scene.CreateEntity();
    entity.AddComponent<test::Tag>();
    entity.AddScript<Follower>().target = other.CreateEntity();
    const SaveReport report = SceneToJson(scene, catalog).Value();
    REQUIRE(report.warnings.size() == 2);
    CHECK(test::Mentions(report.warnings[0].cause, "test::Tag is not saved"));
    CHECK(report.warnings[1].place == "entities[0].scripts.Follower.target");
    CHECK(test::Mentions(report.json, "\"target\": null"));
}

TEST_CASE_FIXTURE(Files, "a scene that could not be loaded again is not saved, and the old file stays") {
    const std::filesystem::path path = folder.Write("level.json", "old");
    const Entity entity = scene.CreateEntity("caf\xE9");
    CHECK_ERROR("level.json: entities[0].name: the text is not UTF-8", SaveScene(scene, catalog, path));
    entity.SetName("");
    entity.AddComponent<Team>(static_cast<Team>(9));
    CHECK_ERROR("the Team 9 has no name", SaveScene(scene, catalog, path));
    entity.RemoveComponent<Team>();
    Node* node = &entity.AddComponent<Everything>().tree;
    for (int i = 0; i < 40; ++i) {
        node = &node->branches.emplace_back();
    }
    CHECK_ERROR("deeper than the limit", SaveScene(scene, catalog, path));
    entity.AddComponent<Health>(-5000);
    CHECK_ERROR("components.Health: nobody is that dead", SaveScene(scene, catalog, path));
    CHECK(test::TextOf(path) == "old");
}

TEST_CASE_FIXTURE(Files, "an observer that throws during a load leaves none of the file's entities") {
    const Subscription observer = scene.GetRegistry().OnAdd<Health>([](EntityId, Health&) { throw test::Accident(); });
    CHECK_THROWS_AS((void)Load(SceneText(R"({"components": {"Marker": {}}}, {"components": {"Health": {}}})")),
                    test::Accident);
    CHECK(scene.GetRegistry().Size() == 0);
}

TEST_CASE_FIXTURE(Files, "a chain of 100,000 parents is saved and loaded") {
    Entity last;
    for (int i = 0; i < 100'000; ++i) {
        const Entity next = scene.CreateEntity();
        next.SetParent(std::exchange(last, next));
    }
    Reload();
    CHECK(scene.GetRegistry().Size() == 100'000);
    CHECK(GetRootEntities(scene).size() == 1);
}

TEST_CASE_FIXTURE(Files, "an error in saving names the entity, since there is no file to count entries in") {
    scene.CreateEntity("Fine");
    const Entity entity = scene.CreateEntity("Troll");
    entity.AddComponent<Everything>().text = "\xFF";
    CHECK_ERROR("This is entity 1 (\"Troll\").", SceneToJson(scene, catalog));
    entity.AddComponent<Health>(-5000);
    CHECK_ERROR("nobody is that dead. This is entity 1 (\"Troll\").", SceneToJson(scene, catalog));
}

TEST_CASE_FIXTURE(Files, "a reference that a Check would refuse on loading is refused on saving") {
    struct ById {
        Entity target;
    };
    struct ByLife {
        Entity target;
    };
    catalog.AddComponent<ById>("ById").Field("target", &ById::target).Check([](const ById& link) {
        return link.target.GetId() ? "" : "it needs a target.";
    });
    catalog.AddComponent<ByLife>("ByLife").Field("target", &ByLife::target).Check([](const ByLife& link) {
        return link.target.IsAlive() ? "" : "it needs a target.";
    });
    scene.CreateEntity("Archer").AddComponent<ById>(scene.CreateEntity("Target"));
    Reload();
    const Entity archer = scene.FindEntityByName("Archer");
    archer.GetComponent<ById>().target.Destroy();
    CHECK_ERROR("ById: it needs a target.", SceneToJson(scene, catalog));
    archer.RemoveComponent<ById>();
    archer.AddComponent<ByLife>(archer);
    CHECK_ERROR("can only test its GetId()", SceneToJson(scene, catalog));
}

TEST_CASE_FIXTURE(Files, "a read-only file is not replaced") {
    const std::filesystem::path path = folder.Write("level.json", "old");
    std::filesystem::permissions(path, std::filesystem::perms::owner_read);
    CHECK_ERROR("level.json: cannot write the file: it is read-only", SaveScene(scene, catalog, path));
    CHECK(test::TextOf(path) == "old");
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    CHECK(test::ErrorOf(SaveScene(scene, catalog, path)) == "(it succeeded)");
}

TEST_CASE_FIXTURE(Files, "a value that passes its Check only by a member that is not saved is refused on saving") {
    struct Tank {
        int fuel = 0;
        int capacity = 100;
    };
    catalog.AddComponent<Tank>("Tank").Field("fuel", &Tank::fuel).Check([](const Tank& tank) {
        return tank.fuel > tank.capacity ? "it overflows." : "";
    });
    Tank& tank = scene.CreateEntity().AddComponent<Tank>(500, 500);
    CHECK_ERROR("Tank: it overflows. On loading, members that are not fields", SceneToJson(scene, catalog));
    tank.fuel = 100;
    CHECK(test::Mentions(Reload(), R"("fuel": 100)"));
}

TEST_CASE_FIXTURE(Files, "an object that was built from other arguments than the catalog's is refused on saving") {
    struct Song : ScriptableEntity {
        explicit Song(std::string notes) : tune(std::move(notes)) {}
        [[nodiscard]] bool WasBuiltFrom(const std::string& notes) const { return tune == notes; }

        std::string tune;
    };
    catalog.AddScript<Song>("Anthem", std::string("CDE"));
    scene.CreateEntity("Choir").AddScript<Song>("CDE");
    CHECK(test::Mentions(Reload(), "Anthem"));
    scene.CreateEntity("Bird").AddScript<Song>("GGG");
    CHECK_ERROR("entities[1].scripts.Anthem: it was built from other arguments", SceneToJson(scene, catalog));
}

TEST_CASE_FIXTURE(Files, "a renamed field keeps its value through an older build's save") {
    TypeCatalog older;
    older.AddComponent<Health>("Health").Field("current", &Health::now);
    Scene there;
    (void)SceneFromJson(there, older, WithComponents(R"("Health": {"now": 40})")).Value();
    const std::string text = SceneToJson(there, older).Value().json;
    CHECK_ERROR("given twice", SceneFromJson(scene, catalog, text, "", {.strict = true}));
    const DataError warning = Load(text).Value().warnings.at(0);
    CHECK(warning.place == "entities[0].components.Health.current");
    CHECK(warning.cause == R"(this field is also given as "now", which counts. The value here, 100, is dropped.)");
    CHECK(Id("a").GetComponent<Health>().now == 40);
    CHECK(!test::Mentions(Save(), "current"));
}

TEST_CASE_FIXTURE(Files,
                  "of two names for a field or a type the present one counts, in either order and at any depth") {
    for (const char* components :
         {R"("Health": {"now": 1, "current": 2}, "Everything": {"items": [{"count": 1, "amount": 2, "x": 0}]})",
          R"("Health": {"current": "?", "now": 1}, "Everything": {"items": [{"amount": 2, "count": 1}]})",
          R"("Health": {"now": 1}, "HitPoints": {"now": 2}, "Everything": {"items": [{"x": 0}]})",
          R"("HitPoints": {"now": 2}, "Health": {"now": 1}, "Everything": {"items": [{"x": 0}]})"}) {
        CAPTURE(components);
        scene.Clear();
        CHECK(test::Mentions(Load(WithComponents(components)).Value().warnings.at(0).cause, "is dropped"));
        CHECK(Id("a").GetComponent<Health>().now == 1);
        CHECK(Id("a").GetComponent<Everything>().items.at(0).count == 1);
        CHECK(!test::Mentions(Save(), "amount"));
    }
}

TEST_CASE_FIXTURE(Files, "of two former names, the one that the catalog lists first counts") {
    TypeCatalog newest;
    newest.AddComponent<Health>("Health").Field("points", &Health::now, {"now", "current"});
    (void)SceneFromJson(scene, newest, WithComponents(R"("Health": {"now": 1, "current": 2})")).Value();
    CHECK(Id("a").GetComponent<Health>().now == 1);
}

TEST_CASE_FIXTURE(Files, "a level that is loaded or copied after a Clear in a system stays, with its ids") {
    const std::string text = SceneText(R"({"id": "hero"})");
    Scene original;
    REQUIRE(SceneFromJson(original, catalog, text));
    REQUIRE(Load(text));
    for (const bool copies : {false, true}) {
        const Entity old = Id("hero");
        Entity fresh;
        const SystemId restart = scene.AddSystem(Phase::Update, [&](Scene&, Timestep) {
            scene.Clear();
            copies ? (void)CopyScene(original, scene, catalog) : (void)Load(text).Value();
            fresh = Id("hero");
            CHECK(GetRootEntities(scene) == std::vector{fresh});
            CHECK(Save() == SceneToJson(original, catalog, folder / "level.json").Value().json);
        });
        scene.Update(0);
        scene.RemoveSystem(restart);
        CHECK_FALSE(old.IsAlive());
        CHECK(fresh.IsAlive());
        CHECK(Id("hero") == fresh);
        CHECK(scene.GetRegistry().Size() == 1);
    }
}
