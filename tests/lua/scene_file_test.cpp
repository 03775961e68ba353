#include "lua_fixture.hpp"

#include <troupe/json.hpp>

#include <string>

using namespace troupe;
using namespace sample;

namespace {

struct Files : Lua {
    Files() {
        Write("guard.lua", R"(
            S.Properties = {speed = 1.0, word = "halt", post = NoEntity, route = {}, gear = {arrows = 3}}
            function S:OnCreate() log(self.word .. self.speed .. (self.post and self.post:GetName() or "")) end)");
    }

    std::filesystem::path WriteScene(const std::string& name, const std::string& entities) const {
        return folder.Write(name, R"({"format": "troupe scene", "version": 1, "entities": [)" + entities + "]}");
    }
};

} // namespace

TEST_CASE_FIXTURE(Files, "a scene file keeps a Lua script's declared properties, and nothing else of its self") {
    Run(R"(local guard = scene:CreateEntity("Guard"):AddScript("guard.lua", {post = hero})
           guard.speed, guard.route, guard.gear.bow, guard.scratch = 2.0, {hero, guard.entity}, true, print)");
    REQUIRE(SaveScene(*scene, catalog, folder / "level.json"));
    scene->Clear();
    REQUIRE(LoadScene(*scene, catalog, folder / "level.json"));
    CHECK(Frames() == "halt2.0Hero");
    Run("guard = scene:FindEntityByName('Guard'):GetScript 'guard.lua'");
    CHECK(Show("{guard.route[1] == guard.post, guard.route[2] == guard.entity, guard.gear, guard.scratch}") ==
          "{true, true, {arrows = 3, bow = true}}");

    const std::string before = test::TextOf(folder / "level.json");
    Run("guard.word = print");
    CHECK_ERROR("word: a function is not data", SaveScene(*scene, catalog, folder / "level.json"));
    CHECK(test::TextOf(folder / "level.json") == before);
}

TEST_CASE_FIXTURE(Files, "Lua spawns prefabs, whose overrides reach its properties") {
    WriteScene("guard.json", R"({"id": "guard", "scripts": {"guard.lua": {"speed": 2.5, "post": {"$ref": "tower"}}}},
                                {"id": "tower", "name": "Tower", "parent": "guard"})");
    const std::filesystem::path captain = WriteScene(
        "captain.json", R"({"id": "captain", "prefab": "guard.json", "scripts": {"guard.lua": {"word": "stand"}}})");
    host->AddPrefab("captain", LoadPrefab(catalog, captain).Value());
    Run(R"(one, two = scene:Spawn("captain"), scene:Spawn("captain", hero)
           assert(two:GetParent() == hero and two:GetScript("guard.lua").post == two:GetChildren()[1])
           one:GetScript("guard.lua").gear.arrows = 0
           assert(two:GetScript("guard.lua").gear.arrows == 3))");
    CHECK(Frames() == "stand2.5Tower stand2.5Tower");
    CHECK_ERROR("Did you mean \"captain\"", Try("scene:Spawn 'captian'"));

    REQUIRE(SaveScene(*scene, catalog, folder / "level.json"));
    const std::string text = test::TextOf(folder / "level.json");
    CHECK_MENTIONS("\"arrows\": 0", text);
    CHECK_FALSE(test::Mentions(text, "stand"));
    scene->Clear();
    REQUIRE(LoadScene(*scene, catalog, folder / "level.json"));
    CHECK(Frames() == "stand2.5Tower stand2.5Tower");
}

TEST_CASE_FIXTURE(Files, "a file with a misspelt or mistyped property, or a broken script, is refused") {
    const auto load = [&](const std::string& scripts) {
        return LoadScene(*scene, catalog, WriteScene("bad.json", R"({"scripts": {)" + scripts + "}}"),
                         {.strict = true});
    };
    Write("broken.lua", "\nend");
    CHECK_ERROR("Did you mean \"speed\"", load(R"("guard.lua": {"sped": 2})"));
    CHECK_ERROR("speed: expected a number", load(R"("guard.lua": {"speed": "fast"})"));
    CHECK_ERROR("Did you mean \"guard.lua\"", load(R"("gaurd.lua": {})"));
    CHECK_ERROR("broken.lua:2:", load(R"("broken.lua": {})"));
    CHECK(scene->GetRegistry().Size() == 1);
}

TEST_CASE_FIXTURE(Files, "a field that Lua writes so that a Check fails is found on saving, with its entity's name") {
    const auto prefab = WriteScene("tower.json", R"({"id": "tower", "name": "Tower"},
        {"id": "archer", "name": "Archer", "parent": "tower", "components": {"Health": {}}})");
    LoadPrefab(catalog, prefab).Value().Instantiate(*scene);
    Run("archer = scene:FindEntityByName 'Archer'");
    std::string named;
    SUBCASE("an entity") {
        Run("hero:AddComponent('Health').now = -2000");
        named = "(\"Hero\")";
    }
    SUBCASE("a member of an instance") {
        Run("archer:GetComponent('Health').now = -2000");
        named = "(\"Archer\")";
    }
    SUBCASE("the source of a link") {
        Run("archer:Link('Likes', hero) archer:TryGetLink('Likes', hero).amount = -200");
        named = "(\"Archer\") to";
    }
    const std::string error = test::ErrorOf(SaveScene(*scene, catalog, folder / "level.json"));
    CHECK_MENTIONS("nobody is that", error);
    CHECK_MENTIONS(named, error);
}

TEST_CASE_FIXTURE(
    Lua, "a property's list of entities has no holes, and its keys may be entities, through copies and files") {
    Write("boss.lua", "S.Properties = {squad = {}, threat = {}, slots = {NoEntity, NoEntity}}");
    Run(R"(local ann, bob = scene:CreateEntity("Ann"), scene:CreateEntity("Bob")
        local boss = hero:AddScript("boss.lua")
        assert(#boss.slots == 2 and not boss.slots[1]:IsAlive())
        boss.squad = {ann, bob}
        boss.threat = {[ann] = 1, [bob] = {ann, bob}, [boss] = 3, most = 3, ["$entries"] = 4}
        ann:Destroy()
        function Describe(within)
            local leader, bob = within:FindEntityByName("Hero"), within:FindEntityByName("Bob")
            local boss, keys = leader:GetScript("boss.lua"), 0
            for _ in pairs(boss.threat) do keys = keys + 1 end
            for _, list in ipairs {boss.squad, boss.threat[bob]} do
                for _, entity in ipairs(list) do log(entity:IsAlive() and entity:GetName() or "dead") end
            end
            log(table.concat({keys, boss.threat[leader], boss.threat.most, boss.threat["$entries"]}, ","))
        end)");
    Scene copy, loaded;
    CHECK(CopyScene(*scene, copy, catalog).skipped.empty());
    const std::string text = SceneToJson(*scene, catalog).Value().json;
    REQUIRE(SceneFromJson(loaded, catalog, text));
    for (Scene* const other : {&copy, &loaded}) {
        host->Call("Describe", *other).Value();
        CHECK(Log() == "dead Bob dead Bob 4,3,3,4");
        CHECK(SceneToJson(*other, catalog).Value().json == text);
    }
}

TEST_CASE_FIXTURE(Lua, "a property keeps its default's class, and its infinities, through a file") {
    Write("mover.lua", R"(local Vector = {__index = {Sum = function(self) return self.x + self.y end}}
        local Unit = {__instanceDict = {__index = {Name = function(self) return self.class.name end}}, name = "Unit"}
        S.Properties = {velocity = setmetatable({x = 1, y = 2}, Vector), range = {word = "Infinity"},
                        parts = {main = setmetatable({class = Unit}, Unit.__instanceDict)}})");
    Run(R"(local mover = hero:AddScript("mover.lua", {velocity = {x = 5, y = 6}})
        mover.range.most, mover.parts.main.size = math.huge, 2
        function Check(within)
            local mover = within:FindEntityByName("Hero"):GetScript("mover.lua")
            assert(mover.velocity:Sum() == 11 and mover.parts.main:Name() == "Unit" and mover.parts.main.size == 2)
            assert(mover.range.most == math.huge and mover.range.word == "Infinity")
        end)");
    Scene loaded;
    const std::string text = SceneToJson(*scene, catalog).Value().json;
    REQUIRE(SceneFromJson(loaded, catalog, text));
    CHECK(host->Call("Check", *scene));
    CHECK(host->Call("Check", loaded));
    CHECK(SceneToJson(loaded, catalog).Value().json == text);

    Run("local mover = hero:GetScript('mover.lua'); mover.range = {[mover] = 1, [hero] = 2}");
    CHECK_ERROR("two keys stand for one entity", SceneToJson(*scene, catalog));
}
