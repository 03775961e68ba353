#include "lua_fixture.hpp"

#include <troupe/json.hpp>

#include <string>

using namespace troupe;
using namespace sample;

namespace {

using Object = DataValue::Object;

struct Level : Lua {
    void Declare(const std::string& properties, const std::string& more = "") {
        host->SetSource("s.lua", "local S = {Properties = {" + properties + "}} " + more + " return S").Value();
    }

    std::filesystem::path WriteScene(const std::string& name, const std::string& entities) const {
        return folder.Write(name, R"({"format": "troupe scene", "version": 1, "entities": [)" + entities + "]}");
    }

    /// A file of one entity, with the id "it".
    std::filesystem::path WriteOne(const std::string& name, const std::string& settings,
                                   const std::string& prefab = "") const {
        return WriteScene(name, R"({"id": "it", )" + (prefab.empty() ? "" : R"("prefab": ")" + prefab + "\", ") +
                                    R"("scripts": {"s.lua": {)" + settings + "}}}");
    }

    /// In place of all that the scene has. Lua knows its first root as `it`.
    Entity Load(const std::filesystem::path& path) {
        scene->Clear();
        const Entity root = LoadScene(*scene, catalog, path).Value().roots.at(0);
        host->SetGlobal("it", root).Value();
        return root;
    }

    std::string Save() { return SceneToJson(*scene, catalog, folder / "level.json").Value().json; }

    /// The declared properties, as Lua shows them.
    std::string Properties(Entity entity) {
        host->SetGlobal("shown", catalog.Get(entity, "s.lua").Value()).Value();
        return Show("shown");
    }

    Entity Twin(Entity entity) { return CopyEntity(entity, *scene, catalog).roots.at(0); }
};

} // namespace

TEST_CASE_FIXTURE(Level, "what was set stays set, even to the default, and the rest follows a new default") {
    Declare("file = 1, added = 1, set = 1, script = 1, inPlace = {n = 1}, free = 1, freeTable = {n = 1}");
    const Entity loaded = Load(WriteOne("level.json", R"("file": 1)"));
    const Entity added = scene->CreateEntity();
    host->AddScript(added, "s.lua", Object{{"added", 1}}).Value();
    catalog.Set(loaded, "s.lua", Object{{"set", 1}}).Value();
    Run("local s = it:GetScript 's.lua' s.script, s.inPlace.n = 5, 5");
    const Entity twin = Twin(loaded);
    Scene other;
    const Entity mirrored = CopyScene(*scene, other, catalog).roots.at(0);
    const std::string before = Save();
    CHECK_FALSE(test::Mentions(before, "free"));

    Declare("file = 2, added = 2, set = 2, script = 2, inPlace = {n = 2}, free = 2, freeTable = {n = 2}");
    for (const Entity entity : {loaded, twin, mirrored}) {
        CHECK(catalog.Get(entity, "s.lua").Value() == Object{{"file", 1},
                                                             {"added", 2},
                                                             {"set", 1},
                                                             {"script", 5},
                                                             {"inPlace", Object{{"n", 5}}},
                                                             {"free", 2},
                                                             {"freeTable", Object{{"n", 2}}}});
    }
    CHECK(catalog.Get(added, "s.lua").Value().Find("added")->AsInteger() == 1);
    CHECK(Save() == before);
}

TEST_CASE_FIXTURE(Level, "a script with many properties knows which are set, wherever a reload moves them") {
    const auto declare = [this](int first, const std::string& value) {
        std::string properties;
        for (int i = first; i < 200; ++i) {
            properties += "p" + std::to_string(i) + " = " + value + ", ";
        }
        Declare(properties);
    };
    declare(110, "1");
    const Entity entity = Load(WriteOne("level.json", R"("p110": 1, "p173": 1, "p174": 1)"));
    declare(100, "2");
    CHECK_MENTIONS(R"({"p110": 1, "p173": 1, "p174": 1})", Save());
    CHECK(catalog.Get(entity, "s.lua").Value().Find("p111")->AsInteger() == 2);
}

TEST_CASE_FIXTURE(Level, "a reload leaves alone a table whose value stays, and one that is not data") {
    Declare("own = {n = 1}, free = {n = 1}, calls = {}");
    Load(WriteOne("level.json", R"("own": {"n": 7})"));
    Run("s = it:GetScript 's.lua' own, free = s.own, s.free s.calls[1] = print");
    Declare("own = {n = 2}, free = {n = 1}, calls = {2}");
    CHECK(Show("{s.own == own, s.free == free, s.calls[1] == print}") == "{true, true, true}");
}

TEST_CASE_FIXTURE(Level, "the data in a table that a script has spoiled outlasts its property's renaming") {
    Declare("gear = {}");
    Load(WriteOne("level.json", R"("gear": {"bag": {"coins": 7}, "owner": {"$ref": "it"}})"));
    const std::string before = Save();
    Run("local gear = it:GetScript('s.lua').gear gear.bag.open, gear.bag.outer = print, gear");
    Declare("kit = {}");
    CHECK(Save() == before);
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Level, "a loaded prefab follows reloads, and no instance overrides what it did not set") {
    Declare("speed = 1, size = 1");
    const Prefab prefab = LoadPrefab(catalog, WriteOne("prefab.json", R"("speed": 7, "later": 9)")).Value();
    host->AddPrefab("thing", prefab);
    const Entity early = prefab.Instantiate(*scene);
    Declare("sped = 1, size = 2, later = 0, added = 3");
    const Entity spawned = host->RunString<Entity>("return scene:Spawn 'thing'").Value();
    for (const Entity entity : {early, prefab.Instantiate(*scene), spawned}) {
        CHECK(Properties(entity) == "{added = 3, later = 9, size = 2, sped = 1}");
    }
    CHECK_FALSE(test::Mentions(Save(), "s.lua"));
    Declare("speed = 1");
    CHECK(Properties(spawned) == "{speed = 7}");
}

TEST_CASE_FIXTURE(Level, "an override that equals the default is saved while the prefab leaves the property unset") {
    Declare("speed = 1");
    WriteOne("inner.json", "");
    WriteOne("outer.json", "", "inner.json");
    const Entity entity = Load(WriteOne("level.json", R"("speed": 1)", "outer.json"));
    CHECK_MENTIONS(R"("s.lua": {"speed": 1})", Save());
    Declare("speed = 2");
    CHECK(Properties(entity) == "{speed = 1}");
}

TEST_CASE_FIXTURE(Level, "an override of some members of a table leaves the others to the default") {
    Declare("gear = {arrows = 3, bow = 1, hat = 1}");
    WriteOne("prefab.json", "");
    const Entity entity = Load(WriteOne("level.json", R"("gear": {"arrows": 3, "hat": null})", "prefab.json"));
    CHECK(Properties(entity) == "{gear = {arrows = 3, bow = 1}}");
    const std::string before = Save();
    Declare("gear = {arrows = 4, bow = 2, hat = 2, rope = 2}");
    CHECK(Properties(entity) == "{gear = {arrows = 3, bow = 2, rope = 2}}");
    CHECK(Save() == before);
    UnpackPrefab(entity);
    CHECK_MENTIONS(R"("gear": {"arrows": 3, "bow": 2, "rope": 2})", Save());
}

TEST_CASE_FIXTURE(Level, "a renamed property is kept through copies and saves, and returns with its name") {
    Declare("speed = 1, post = NoEntity");
    const Entity entity = Load(WriteOne("level.json", R"("post": {"$ref": "it"}, "speed": 7)"));
    const std::string before = Save();
    Declare("sped = 1");
    CHECK(Show("it:GetScript('s.lua').speed") == "nil");
    CHECK(Save() == before);
    const Entity twin = Twin(entity);
    catalog.Remove(entity, "s.lua").Value();
    catalog.Add(entity, "s.lua").Value();
    Declare("speed = 1, post = NoEntity");
    for (const Entity each : {entity, twin}) {
        CHECK(catalog.Get(each, "s.lua").Value() == Object{{"post", each.GetId()}, {"speed", 7}});
    }
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Level, "a value that no longer fits its property is reported once, kept and saved") {
    Declare("speed = 1");
    const Entity entity = Load(WriteOne("level.json", R"("speed": 7)"));
    const Entity twin = Twin(entity);
    const std::string before = Save();
    Declare("speed = 'slow'");
    CHECK(errors.size() == 1);
    CHECK_MENTIONS(R"(s.lua: the property "speed" is now a string, but entity)", Errors());
    CHECK(Properties(entity) == "{speed = \"slow\"}");
    const SaveReport saved = SceneToJson(*scene, catalog, folder / "level.json").Value();
    CHECK(saved.json == before);
    CHECK_MENTIONS("speed: this is an integer, but the property is now a string", saved.warnings.at(0).ToString());
    CHECK_ERROR("speed: expected a string", LoadScene(*scene, catalog, folder / "level.json"));

    catalog.Set(twin, "s.lua", Object{{"speed", "fast"}}).Value();
    twin.Destroy();
    Declare("speed = 2");
    CHECK(Properties(entity) == "{speed = 7}");
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Level, "a loaded prefab's value that no longer fits is reported when it is next used") {
    Declare("speed = 1");
    const Prefab prefab = LoadPrefab(catalog, WriteOne("prefab.json", R"("speed": 7)")).Value();
    Declare("speed = true");
    CHECK(Properties(prefab.Instantiate(*scene)) == Properties(prefab.Instantiate(*scene)));
    CHECK(errors.size() == 1);
    CHECK_FALSE(test::Mentions(Save(), "speed"));
}

TEST_CASE_FIXTURE(Level, "a value of the wrong type that a script stored is copied, and is not saved") {
    Declare("speed = 1");
    const Entity entity = Load(WriteOne("level.json", ""));
    Run("it:GetScript('s.lua').speed = false");
    Declare("speed = 2");
    CHECK(Properties(Twin(entity)) == "{speed = false}");
    CHECK_ERROR("speed: expected a number", SceneToJson(*scene, catalog));
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Level, "a script that was missing on loading is added once it is written") {
    const Prefab prefab = LoadPrefab(catalog, WriteOne("prefab.json", R"("speed": 5)")).Value();
    const Entity entity = Load(WriteScene("level.json", R"({"id": "it", "components": {"Lost": {}},
                                                           "scripts": {"s.lua": {"speed": 7}}})"));
    const Entity early = prefab.Instantiate(*scene);
    early.SetEnabled(false);
    Scene other;
    const Entity copy = CopyEntity(entity, other, catalog).roots.at(0);
    const std::string before = Save();
    CHECK(catalog.List(entity).empty());
    CHECK(host->ReloadChanged() == 0);

    Write("s.lua", "end");
    CHECK(host->ReloadChanged() + host->ReloadChanged() == 0);
    Twin(entity).Destroy();
    CHECK(errors.size() == 1);
    CHECK(Save() == before);

    Write("s.lua", "S.Properties = {speed = 1} function S:OnStart() log(tostring(self.speed)) end");
    CHECK(host->ReloadChanged() == 1);
    CHECK(Frames() == "7");
    CHECK(Save() == before);
    CHECK(Properties(copy) + Properties(early) + Properties(prefab.Instantiate(*scene)) ==
          "{speed = 7}{speed = 5}{speed = 5}");
}

TEST_CASE_FIXTURE(Level, "an instance that is saved over its prefab sets no more than it did") {
    Declare("speed = 1, size = 1, old = 1");
    const std::filesystem::path path = WriteOne("prefab.json", R"("old": 4)");
    const Entity entity = Load(WriteOne("level.json", R"("speed": 7)", "prefab.json"));
    Declare("speed = 1, size = 2");
    REQUIRE(SavePrefab(entity, catalog, path));
    CHECK_MENTIONS(R"("s.lua": {"old": 4, "speed": 7})", test::TextOf(path));
    Declare("speed = 1, size = 3, old = 1");
    CHECK(Properties(entity) == "{old = 4, size = 3, speed = 7}");
    CHECK_FALSE(test::Mentions(Save(), "s.lua"));
}

TEST_CASE_FIXTURE(Level, "OnReload finds every script with its new properties") {
    Declare("speed = 1");
    Twin(Load(WriteOne("level.json", ""))).SetName("Last");
    scene->Start();
    Declare("speed = 2",
            "function S:OnReload() log(tostring(scene:FindEntityByName('Last'):GetScript('s.lua').speed)) end");
    CHECK(Log() == "2 2");
}

TEST_CASE_FIXTURE(Level, "restoring settings undoes an edit, so that the property follows its default again") {
    Declare("speed = 1, size = 1");
    const Entity entity = Load(WriteOne("level.json", R"("size": 3)"));
    catalog.Set(entity, "s.lua", Object{{"speed", 7}}).Value();
    const DataValue edited = catalog.GetSettings(entity, "s.lua").Value();
    catalog.RestoreSettings(entity, "s.lua", Object{{"speed", nullptr}}).Value();
    Declare("speed = 2, size = 2");
    CHECK(Properties(entity) == "{size = 3, speed = 2}");
    CHECK_ERROR("as GetSettings gave them", catalog.RestoreSettings(entity, "s.lua", Object{{"speed", 7}}));
    catalog.RestoreSettings(entity, "s.lua", edited).Value();
    CHECK(Properties(entity) == "{size = 3, speed = 7}");
    CHECK_ERROR("has none", catalog.GetSettings(scene->CreateEntity(), "s.lua"));
}

TEST_CASE_FIXTURE(Level, "a copy says why it lacks a script") {
    Declare("gear = {}");
    const Entity entity = Load(WriteOne("level.json", ""));
    entity.SetName("Guard");
    Run("it:GetScript('s.lua').gear.fire = print");
    const CopyReport report = CopyEntity(entity, *scene, catalog);
    CHECK(report.skipped.at(0) == "s.lua");
    CHECK_MENTIONS("s.lua: gear.fire: a function is not data", report.warnings.at(0).ToString());
    CHECK_MENTIONS("\"Guard\"", report.warnings.at(0).cause);
}

TEST_CASE_FIXTURE(Level, "100,000 unknown properties of an instance are kept through a reload in linear time") {
    std::string many = R"("k": 1)";
    for (int i = 0; i < 100'000; ++i) {
        many += ", \"k" + std::to_string(i) + "\": 1";
    }
    Declare("speed = 1");
    WriteOne("prefab.json", many);
    Load(WriteOne("level.json", R"("k7": 2)", "prefab.json"));
    Declare("speed = 2");
    CHECK_MENTIONS(R"("s.lua": {"k7": 2})", Save());
}
