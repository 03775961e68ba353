#include "lua_fixture.hpp"

#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

TEST_CASE_FIXTURE(Lua, "every kind of field is read and written") {
    const Everything& all = hero.AddComponent<Everything>();
    Run(R"(local e = hero:GetComponent "Everything"
           e.flag, e.small, e.large, e.huge, e.single, e.precise = true, -3, math.maxinteger, -1, 0.5, 0.1
           e.text, e.team, e.layers, e.handle, e.id = "a\0b", "Blue", 3, hero, hero
           e.grid[2][1] = 7.0
           e.ends[1] = {x = 1}
           e.ends[2] = e.ends[1]
           table.insert(e.items, {name = "axe", owner = hero})
           table.insert(e.items, 1, {name = "bow"})
           e.items[3] = {}
           table.remove(e.items)
           e.goal = {y = 2}
           e.goal.x = e.goal.y + #e.items)");
    CHECK((all.flag && all.small == -3 && all.large == INT64_MAX && all.huge == UINT64_MAX && all.single == 0.5F &&
           all.precise == 0.1));
    CHECK(all.text == std::string("a\0b", 3));
    CHECK((all.team == Team::Blue && all.layers == static_cast<Layers>(3) && all.handle == hero &&
           all.id == hero.GetId()));
    CHECK((all.grid[1][0] == 7 && all.ends[1].x == 1 && all.goal->x == 4));
    CHECK((all.items.size() == 2 && all.items[0].name == "bow" && all.items[1].owner == hero));

    Run("e = hero:GetComponent 'Everything'; e.goal = nil; e.id = nil");
    CHECK(Show("{e.small, e.team, e.layers, e.handle == hero, e.id, e.goal, e.items[3], 0}") ==
          "{-3, \"Blue\", 3, true, [8] = 0}");
    CHECK(Show("ToTable(e.ends)") == "{{x = 1.0, y = 0.0}, {x = 1.0, y = 0.0}}");
    CHECK(Show("e.ends[1]") == "Vec2 {x = 1.0, y = 0.0}");
}

TEST_CASE_FIXTURE(Lua, "a misspelt name or a wrong value is an error, and changes nothing") {
    const Everything& all = hero.AddComponent<Everything>();
    hero.AddComponent<Health>();
    Run("e = hero:GetComponent 'Everything'; health = hero:GetComponent 'Health'");
    CHECK_ERROR("string:2: Health has no field \"lifes\". Did you mean \"lives\"?", Try("\nreturn health.lifes"));
    CHECK_ERROR("Did you mean \"now\"?", Try("health.nov = 1"));
    CHECK_ERROR("Did you mean \"Health\"?", Try("hero:GetComponent 'Helth'"));
    CHECK_ERROR("Did you mean \"Health\"?", Try("hero:HasComponent 'Helth'"));
    CHECK_ERROR("Did you mean \"Health\"?", Try("scene:FindEntitiesWith 'Helth'"));
    CHECK_ERROR("Did you mean GetComponent(\"Health\")?", Try("return hero.Health"));
    CHECK_ERROR("call it with a colon", Try("hero.GetComponent 'Health'"));
    CHECK_ERROR("Health.now: expected an integer from -2147483648 to 2147483647, but found 1.5.",
                Try("health.now = 1.5"));
    CHECK_ERROR("nobody is that dead", Try("hero:SetComponent('Health', {lives = 1, now = -5000})"));
    CHECK_ERROR("but found 300", Try("health.lives = 300"));
    CHECK_ERROR("expected a number, but found null", Try("e.single = nil"));
    CHECK_ERROR("expected true or false", Try("e.flag = 1"));
    CHECK_ERROR("Did you mean \"Blue\"?", Try("e.team = 'Bleu'"));
    CHECK_ERROR("list[1].y: expected a number", Try("e.ends[1] = {x = 5, y = true}"));
    CHECK_ERROR("list[1].count: expected an integer", Try("e.items[1] = {count = 'many'}"));
    CHECK_ERROR("the index 3 is outside this list of 2", Try("e.grid[3] = {}"));
    CHECK_ERROR("the index 0 is outside", Try("e.items[0] = {}"));
    CHECK_ERROR("contains itself", Try("local t = {branches = {}}; t.branches[1] = t; e.tree = t"));
    CHECK((hero.GetComponent<Health>().now == 100 && hero.GetComponent<Health>().lives == 3));
    CHECK((all.ends[0].x == 0 && all.items.empty()));
}

TEST_CASE_FIXTURE(Lua, "a kept component follows its data as it moves, and is an error once that is gone") {
    for (int i = 0; i < 100; ++i) {
        scene->CreateEntity().AddComponent<Transform>(Vec2{static_cast<float>(i), 0});
    }
    const Transform* const before = &hero.AddComponent<Transform>(Vec2{-5, 0});
    hero.AddComponent<Everything>().items = {{"axe"}};
    Run("position = hero:GetComponent('Transform').position; axe = hero:GetComponent('Everything').items[1]");
    CHECK(Show("position.x") == "-5.0");
    scene->GetRegistry().Sort<Transform>(
        [](const Transform& a, const Transform& b) { return a.position.x < b.position.x; });
    hero.GetComponent<Everything>().items.resize(1000);
    CHECK(&hero.GetComponent<Transform>() != before);
    CHECK(Show("{position.x, axe.name}") == "{-5.0, \"axe\"}");

    hero.GetComponent<Everything>().items.clear();
    CHECK_ERROR("this item is no longer in its Everything", Try("axe.count = 2"));
    hero.RemoveComponent<Transform>();
    CHECK_ERROR("(\"Hero\") no longer has this Transform", Try("return position.x"));
    hero.Destroy();
    scene->CreateEntity().AddComponent<Transform>(); // in the same slot
    CHECK_ERROR("the entity of this Transform has been destroyed", Try("position.x = 1"));
    CHECK_ERROR("GetName: the entity has been destroyed", Try("hero:GetName()"));
    CHECK(Show("{hero:IsAlive(), hero:HasComponent 'Transform', hero:Destroy()}") == "{false, false}");
    scene.reset();
    CHECK_ERROR("scene has been destroyed", Try("return position.x"));
    CHECK_ERROR("the scene has been destroyed", Try("scene:CreateEntity()"));
    CHECK(Show("hero:IsAlive()") == "false");
}

TEST_CASE_FIXTURE(Lua, "Lua makes, finds and relates entities, and adds and removes their parts") {
    Run(R"(local pet = scene:CreateEntity "Pet"
           pet:SetParent(hero)
           pet:AddComponent("Health", {now = 5}).lives = 1
           pet:AddComponent("Team", "Red")
           pet:SetComponent("Team", "Blue")
           pet:AddScript("Follower", {target = hero})
           pet:AddComponent("Marker", {})
           assert(pet:RemoveComponent "Marker" and not pet:RemoveComponent "Marker")
           assert(({[pet] = true})[scene:FindEntityByName "Pet"] and hero:GetChildren()[1]:GetParent() == hero)
           assert(scene:FindEntitiesWith("Health")[1] == pet and pet:GetComponent "Team" == "Blue")
           pet:SetEnabled(false)
           assert(#scene:FindEntitiesWith "Health" == 0 and pet:TryGetComponent "Transform" == nil))");
    const Entity pet = hero.GetChildren().at(0);
    CHECK(catalog.List(pet) == std::vector<std::string>{"Team", "Health", "Follower"});
    CHECK((pet.GetComponent<Health>().now == 5 && pet.GetComponent<Health>().lives == 1));
    CHECK(pet.GetScript<Follower>().target == hero);
}

TEST_CASE_FIXTURE(Lua, "what would be misuse in C++ is an error in Lua") {
    Scene other;
    host->SetGlobal("stranger", other.CreateEntity()).Value();
    hero.AddScript<Follower>();
    CHECK_ERROR("child of itself", Try("hero:SetParent(hero)"));
    CHECK_ERROR("another scene", Try("hero:SetParent(stranger)"));
    CHECK_ERROR("another scene", Try("hero:GetScript('Follower').target = stranger"));
    CHECK_ERROR("has one already", Try("hero:AddScript 'Follower'"));
    CHECK_ERROR("has none", Try("hero:GetComponent 'Health'"));
    CHECK_ERROR("must be finite", Try("scene:After(0/0, print)"));
    CHECK_ERROR("unknown prefab", Try("scene:Spawn 'orc'"));
    Write("last.lua",
          "function S:OnDestroy() log(tostring(pcall(self.AddComponent, self, 'Marker')))\n hero:SetParent(self) end");
    const Entity dying = Spawn("last.lua");
    scene->Start();
    dying.Destroy();
    CHECK(Log() == "false");
    CHECK_MENTIONS("last.lua:2: SetParent: the entity is being destroyed", Errors());
}

TEST_CASE("Lua's table functions move a list's structs as they would a table's") {
    for (const bool trusted : {false, true}) {
        Lua lua({.trusted = trusted});
        std::vector<Item>& items = lua.hero.AddComponent<Everything>().items;
        const auto after = [&](const std::string& code) {
            items = {{"c"}, {"a", 1, lua.hero}, {"b"}};
            lua.Run("local items = hero:GetComponent('Everything').items; " + code);
            std::string names;
            for (const Item& item : items) {
                names += item.name + (item.owner ? "*" : "");
            }
            return names;
        };
        CHECK(after("assert(table.remove(items, 1).name == 'c')") == "a*b");
        CHECK(after("assert(table.remove(items).name == 'b')") == "ca*");
        CHECK(after("table.insert(items, table.remove(items, 1))") == "a*bc");
        CHECK(after("table.insert(items, 2, table.remove(items))") == "cba*");
        CHECK(after("table.insert(items, 1, items[3])") == "bca*b");
        CHECK(after("table.sort(items, function(a, b) return a.name < b.name end)") == "a*bc");
        CHECK(after("items[1], items[2] = ToTable(items[2]), ToTable(items[1])") == "a*cb");
        CHECK(after("for i = 1, 4 do assert((table.remove(items) == nil) == (i == 4)) end").empty());
        CHECK(lua.host
                  ->RunString<std::string>("local t = {3, 1}; table.insert(t, 2); table.sort(t); table.remove(t)\n"
                                           "return table.concat(t)")
                  .Value() == "12");
        CHECK_ERROR("bad argument #1 to 'insert'", lua.Try("table.insert(hero.GetName, 1)"));
    }
}

TEST_CASE_FIXTURE(Lua, "moving a list's items keeps an optional empty, whatever its default") {
    struct Shot {
        int power = 0;
        std::optional<int> range = 10;
    };
    struct Volley {
        std::vector<Shot> shots{{2, std::nullopt}, {1, 5}};
    };
    catalog.AddType<Shot>("Shot").Field("power", &Shot::power).Field("range", &Shot::range);
    catalog.AddComponent<Volley>("Volley").Field("shots", &Volley::shots);
    const std::vector<Shot>& shots = hero.AddComponent<Volley>().shots;
    Run("table.sort(hero:GetComponent('Volley').shots, function(a, b) return a.power < b.power end)");
    CHECK((shots[0].range == 5 && !shots[1].range));
}

TEST_CASE_FIXTURE(Lua, "GetOrAddComponent and SetComponent add a component only if it is absent") {
    Run(R"(health = hero:GetOrAddComponent("Health", {now = 5})
           assert(rawequal(hero:GetOrAddComponent("Health", {now = 6}), health))
           hero:SetComponent("Health", {lives = 1})
           hero:SetComponent("Team", "Blue")
           assert(hero:GetOrAddComponent("Team", "Red") == "Blue")
           hero:SetComponent("Transform", {angle = 2}))");
    CHECK(Show("health") == "Health {lives = 1, now = 5}");
    CHECK(hero.GetComponent<Transform>().angle == 2);
    CHECK_ERROR(R"(Did you mean "Health"?)", Try("hero:GetOrAddComponent('Helth')"));
    CHECK_ERROR(R"(Did you mean "Health"?)", Try("hero:SetComponent('Helth', {})"));
    CHECK_ERROR("unknown field", Try("hero:SetComponent('Marker', {a = 1})"));
    CHECK(!hero.HasComponent<Marker>());
    CHECK_ERROR("has been destroyed", Try("hero:Destroy() hero:GetOrAddComponent('Health')"));
}

TEST_CASE_FIXTURE(Lua, "an entity is asked about several components at once") {
    hero.AddComponent<Health>();
    hero.AddComponent<Team>(Team::Blue);
    CHECK(Show("{hero:GetComponent('Team', 'Health')}") == R"({"Blue", Health {lives = 3, now = 100}})");
    CHECK(Show("select(2, hero:TryGetComponent('Marker', 'Team'))") == R"("Blue")");
    CHECK(Show("{hero:HasComponent('Team', 'Health'), hero:HasComponent('Team', 'Marker')}") == "{true, false}");
    CHECK(Show("{hero:HasAnyComponent('Marker', 'Team'), hero:HasAnyComponent('Marker')}") == "{true, false}");
    CHECK(Show("{hero:GetComponent(('Teem'):gsub('ee', 'ea'))}") == R"({"Blue"})"); // gsub returns a count too
    CHECK_ERROR("has none", Try("hero:GetComponent('Health', 'Marker')"));
    CHECK_ERROR("unknown component", Try("hero:HasAnyComponent('Health', 'Helth')"));
    CHECK_ERROR("unknown component", Try("hero:RemoveComponent('Health', 'Helth')"));
    CHECK(Show("{hero:RemoveComponent('Health', 'Marker', 'Team', 'Team')}") == "{true, false, true, false}");
    CHECK(catalog.List(hero).empty());
}

TEST_CASE_FIXTURE(Lua, "a scene finds its first owner of a type, and takes types from every entity") {
    Write("idle.lua", "function S:OnDestroy() log(tostring(self:IsBeingDestroyed())) end");
    CHECK(Show("{scene:FindEntityWith('idle.lua'), scene:RemoveAllComponents('idle.lua', 'Health')}") ==
          Show("{nil, 0}"));
    const Entity sleeper = Spawn("idle.lua");
    const Entity doomed = Spawn("idle.lua");
    Frames();
    sleeper.AddComponent<Health>();
    hero.AddComponent<Health>();
    sleeper.SetEnabled(false);
    CHECK(Show("scene:FindEntityWith('Health') == hero") == "true");
    doomed.Destroy();
    CHECK_ERROR("unknown component", Try("scene:RemoveAllComponents('Health', 'Helth')"));
    CHECK(Show("scene:RemoveAllComponents('Health', 'idle.lua')") == "3");
    CHECK(catalog.List(sleeper).empty());
    CHECK(Log() == "true false");
}
