#include "../support/warnings.hpp"
#include "lua_fixture.hpp"

#include <string>

using namespace troupe;
using namespace sample;

namespace {

const std::string everyHook = R"(
    for _, hook in ipairs {"Create", "Start", "FixedUpdate", "Update", "LateUpdate", "Enable", "Disable", "Destroy"} do
        S["On" .. hook] = function(self) log(self:GetName() .. "." .. hook) end
    end)";

struct Native : ScriptableEntity {
    void OnCreate() const { *words += " cpp.Create"; }
    void OnStart() const { *words += " cpp.Start"; }
    void OnUpdate() const { *words += " cpp.Update"; }

    std::string* words;
};

} // namespace

TEST_CASE_FIXTURE(Lua, "a Lua script has the hooks of a C++ one, in the same order") {
    Write("all.lua", everyHook);
    const Entity a = Spawn("all.lua", "a");
    hero.AddScript<Native>(&words);
    CHECK(Log().empty());
    CHECK(Frames(1, 1.0F / 59) ==
          "a.Create cpp.Create a.Start cpp.Start a.FixedUpdate a.Update cpp.Update a.LateUpdate");
    hero.Destroy();
    a.SetEnabled(false);
    CHECK(Frames() == "a.Disable");
    a.SetEnabled(true);
    scene->Stop();
    scene->Start();
    CHECK(Log() == "a.Enable a.Destroy a.Create a.Start");
    Spawn("all.lua", "never").Destroy();
    scene.reset();
    CHECK(Log() == "a.Destroy");
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Lua, "Order and RunWhenPaused count as they do in C++, in a copied scene too") {
    Write("late.lua", "S.Order = 1; function S:OnUpdate() log 'late' end");
    Write("menu.lua", "S.RunWhenPaused = true; function S:OnUpdate() log 'menu' end");
    Write("tied.lua", "function S:OnUpdate() log 'tied' end");
    Spawn("tied.lua");
    host->AddScript(hero, "late.lua").Value();
    host->AddScript(hero, "menu.lua").Value();
    CHECK(catalog.List(hero) == std::vector<std::string>{"late.lua", "menu.lua"});
    CHECK(Frames() == "tied menu late");
    Scene copy;
    CHECK(CopyScene(*scene, copy, catalog).skipped.empty());
    copy.Update(0);
    CHECK(Log() == "tied menu late");
    scene->SetPaused(true);
    CHECK(Frames() == "menu");
}

TEST_CASE_FIXTURE(Lua, "each instance has its own self and its own tables, and its properties are its data") {
    Write("bag.lua", "S.Properties = {items = {'map'}, speed = 2, friend = NoEntity}");
    const Entity first = Spawn("bag.lua", "First");
    host->AddScript(hero, "bag.lua", DataValue::Object{{"speed", 2.5}, {"friend", first.GetId()}}).Value();
    Run("table.insert(hero:GetScript('bag.lua').items, 'key')");
    CHECK(Show("hero:GetScript('bag.lua').friend:GetScript('bag.lua').items") == "{\"map\"}");
    CHECK(catalog.Get(hero, "bag.lua").Value() ==
          DataValue::Object{{"items", DataValue::List{"map", "key"}}, {"speed", 2.5}, {"friend", first.GetId()}});

    first.SetParent(hero);
    const Entity twin = CopyEntity(hero, *scene, catalog).roots.at(0);
    CHECK(catalog.Get(twin, "bag.lua").Value().Find("friend")->AsEntity() == twin.GetChildren().at(0).GetId());
    CHECK_ERROR("bag.lua.sped: unknown property. Did you mean \"speed\"?",
                catalog.Set(hero, "bag.lua", DataValue::Object{{"sped", 1}}));
    CHECK_ERROR("expected a number", catalog.Set(hero, "bag.lua", DataValue::Object{{"speed", "fast"}}));
    CHECK_ERROR("has one already", host->AddScript(hero, "bag.lua"));
}

TEST_CASE_FIXTURE(Lua, "a script may destroy itself or its neighbours, and spawn more, in its update") {
    Write("cell.lua", R"(
        function S:OnUpdate()
            log(self:GetName())
            if self:GetName() == "a" then
                self:FindEntityByName("b"):Destroy()
                self:CreateEntity("d"):AddScript("cell.lua")
                self:Destroy()
                self.after = 1
                self:After(0, function() log "never" end)
            end
        end)");
    for (const char* name : {"a", "b", "c"}) {
        Spawn("cell.lua", name);
    }
    CHECK(Frames(1, 0) == "a c");
    CHECK(Frames(1, 0) == "c d");
    CHECK(Errors().empty());
}

TEST_CASE_FIXTURE(Lua, "an error is reported once, in full, and stops only that instance") {
    Write("guard.lua", "local function look(self)\n return self.eyes.open\n end\n"
                       "function S:OnUpdate() if self:GetName() == 'Blind' then look(self) end log 'ok' end");
    const Entity blind = Spawn("guard.lua", "Blind");
    const Entity other = Spawn("guard.lua");
    CHECK(Frames(3) == "ok ok ok");
    REQUIRE(errors.size() == 1);
    CHECK(errors[0].file == "guard.lua");
    CHECK(errors[0].line == 2);
    CHECK(errors[0].message == "attempt to index a nil value (field 'eyes')");
    CHECK(errors[0].entity == blind.GetId());
    CHECK_MENTIONS("guard.lua:4:", errors[0].traceback);
    CHECK_MENTIONS("guard.lua has stopped on entity 1 (\"Blind\")", Errors());
    CHECK(!host->IsScriptRunning(blind, "guard.lua"));
    CHECK(host->IsScriptRunning(other, "guard.lua"));
}

TEST_CASE_FIXTURE(Lua, "a script that could not work is refused when it is added") {
    Write("guard.lua", "");
    CHECK_ERROR("Did you mean \"guard.lua\"?", host->AddScript(hero, "gaurd.lua"));
    int number = 0;
    const auto add = [&](const std::string& text) {
        const std::string name = "bad" + std::to_string(++number) + ".lua";
        folder.Write(name, text);
        return host->AddScript(hero, name);
    };
    CHECK_ERROR("bad1.lua:2: <name> expected", add("\nlocal = 1"));
    CHECK_ERROR("bad2.lua: a script must end by returning its table", add("local S = {}"));
    CHECK_ERROR("onUpdate would never be called. Spell it OnUpdate.", add("return {onUpdate = function() end}"));
    CHECK_ERROR("OnStart must be a function", add("return {OnStart = 1}"));
    CHECK_ERROR("Properties.run: a function is not data", add("return {Properties = {run = print}}"));
    CHECK_ERROR("no name is \"entity\"", add("return {Properties = {entity = 1}}"));
    CHECK(catalog.List(hero).empty());
    folder.Write("bad2.lua", "return {}");
    CHECK(host->AddScript(hero, "bad2.lua"));
}

TEST_CASE_FIXTURE(Lua, "a file with a BOM, CRLF and a #! line runs, with right line numbers") {
    folder.Write(
        "odd.lua",
        "\xEF\xBB\xBF#!/usr/bin/lua\r\nlocal S = {}\r\nfunction S:OnStart()\r\n  error('here')\r\nend\r\nreturn S");
    Spawn("odd.lua");
    Frames();
    CHECK_MENTIONS("odd.lua:4: here", Errors());
}

TEST_CASE_FIXTURE(Lua, "a script's comments and strings hold any bytes, and its code must be UTF-8") {
    const auto run = [&](const std::string& text) { return host->RunFile<std::string>(folder.Write("a.lua", text)); };
    CHECK(run("\xEF\xBB\xBF-- Zo\xEB\nreturn 'Zo\xEB'").Value() == "Zo\xEB");
    CHECK_ERROR("a.lua:2: the file is not UTF-8", run("\nlocal Zo\xEB = 1"));
    CHECK_ERROR("a.lua:1: the file is not UTF-8", run({"\xFF\xFEr\0e\0", 6}));
    CHECK_ERROR("a.lua:1: the file is not UTF-8", run({"r\0e\0", 4}));
    CHECK_ERROR("a.lua:2: <name> expected", run("-- Zo\xEB\nlocal = 1"));
    CHECK_ERROR("<name> expected", run("local = 'Zo\xEB'"));
}

TEST_CASE_FIXTURE(Lua, "a script may inherit from another") {
    Write("npc/base.lua", "S.Properties = {word = 'base'}; function S:OnUpdate() log(self.word .. self:Mark()) end");
    Write("child.lua", "setmetatable(S, {__index = require 'npc.base'}); function S:Mark() return self:GetName() end");
    Spawn("child.lua", "!");
    CHECK(Frames() == "base!");
}

TEST_CASE_FIXTURE(Lua, "Lua polls input and actions by name") {
    actions.Add("Move");
    actions.BindAxis("Move", Key::A, Key::D);
    InputState state;
    const Input::Scope scope(state);
    ScriptedInput source;
    source.Press(Key::A).MoveMouse(3, 4);
    Input::Poll(source);
    CHECK(Show("{Input.IsKeyJustPressed 'A', Input.IsKeyPressed 'D', Actions.GetValue 'Move', "
               "Input.GetMousePosition()}") == "{true, false, -1.0, 3.0, 4.0}");
    CHECK_ERROR("unknown key \"Spcae\". Did you mean \"Space\"?", Try("Input.IsKeyPressed 'Spcae'"));
    CHECK_ERROR("unknown action \"Mvoe\". Did you mean \"Move\"?", Try("Actions.IsPressed 'Mvoe'"));
    CHECK_ERROR("Did you mean \"IsKeyPressed\"?", Try("Input.IsKeyPresed 'A'"));
}

TEST_CASE_FIXTURE(Lua, "a steady frame makes no garbage") {
    Write("mover.lua", R"(
        function S:OnCreate()
            self:AddComponent("Transform")
            self:AddComponent("Everything", {items = {{name = "axe"}}, handle = hero})
            self:Every(0.1, function() end)
            self:StartCoroutine(function() while true do WaitNextFrame(); WaitSeconds(0.1) end end)
        end
        function S:OnUpdate(dt)
            local all = self:GetComponent("Everything")
            local position = self.entity:GetComponent("Transform").position
            if all.team == "Neutral" and all.handle:IsAlive() and not Input.IsKeyPressed("W") then
                position.x = position.x + dt * all.items[1].count + all.grid[2][1]
            end
        end)");
    const Entity mover = Spawn("mover.lua");
    Frames(4);
    lua_gc(host->GetState(), LUA_GCSTOP);
    Frames(4);
    const std::size_t before = host->GetMemoryUsed();
    Frames(100);
    CHECK(host->GetMemoryUsed() == before);
    CHECK(mover.GetComponent<Transform>().position.x == 27);
}

TEST_CASE_FIXTURE(Lua, "setting one property neither touches nor checks the others") {
    Write("walker.lua", "S.Properties = {speed = 1, route = {1, 2}, state = 'idle'}");
    Run(R"(walker = hero:AddScript "walker.lua"
           route, walker.state = walker.route, nil)");
    catalog.Set(hero, "walker.lua", DataValue::Object{{"speed", 2}}).Value();
    CHECK(Show("{walker.speed, rawequal(walker.route, route), walker.state == nil}") == "{2, true, true}");
    CHECK_ERROR("expected a number", catalog.Set(hero, "walker.lua", DataValue::Object{{"speed", "fast"}}));
    CHECK_ERROR("expected an object", catalog.Set(hero, "walker.lua", 2));
}

TEST_CASE_FIXTURE(Lua, "a script's own methods and properties hide troupe's, even a property that is nil") {
    const auto source = [](const std::string& word) {
        return R"(local S = {Properties = {Link = NoEntity, Spawn = NoEntity, Unlink = 3, EachChild = NoEntity}}
            function S:GetTarget() return "mine" end
            function S:EachChild() return "also" end
            function S:OnCreate() me = self; self:Every(0, self.Tick) end
            function S:Tick() log(")" +
               word + R"(") end return S)";
    };
    host->SetSource("own.lua", source("old")).Value();
    Spawn("own.lua", "Own");
    CHECK_MENTIONS("old", Frames(2));
    CHECK(Show("{me.Link == nil, me.Spawn == nil, me.Unlink, me:GetTarget(), me:EachChild(), me:GetName()}") ==
          R"({true, true, 3, "mine", "also", "Own"})");
    CHECK(Try("me.Link = hero; assert(me.Link == hero); me.Link = nil; assert(not me.Link and me.scene.Spawn)"));
    CHECK(LuaConsole(*host).Complete("me:Tic") == std::vector<std::string>{"me:Tick"});
    host->SetSource("own.lua", source("new")).Value();
    CHECK(Frames() == "new");
}

TEST_CASE_FIXTURE(Lua, "a script that asks to run in parallel is told once that it cannot, and runs as usual") {
    const std::string source = "return {RunInParallel = true, OnUpdate = function() log 'ran' end}";
    const auto use = [&](const std::string& name, const std::string& text) {
        return test::WarningsOf([&] { host->SetSource(name, text).Value(), Spawn(name); });
    };
    CHECK_MENTIONS("swarm.lua sets RunInParallel", use("swarm.lua", source));
    CHECK(use("swarm.lua", source + " -- reloaded").empty());
    CHECK(use("calm.lua", "return {RunInParallel = false}").empty());
    CHECK(Frames() == "ran ran");
}

TEST_CASE("scripts that drop their references, and end the scripts after them, run as usual") {
    Lua lua({.trusted = true});
    lua.Write("holder.lua", R"(
        function S:OnStart()
            self.owners = {}
            for i = 1, self.number % 6 do
                self.owners[i] = scene:CreateEntity()
                self[i] = self.owners[i]:AddComponent "Health"
            end
        end
        function S:OnUpdate()
            log(tostring(self.number))
            for i, owner in ipairs(self.owners) do owner:Destroy() self[i] = nil end
            self.owners = {}
            collectgarbage()
            if self.number % 3 == 1 then all[self.number + 2].entity:Destroy() end
        end)");
    lua.Run("all = {} for i = 1, 9 do all[i] = scene:CreateEntity():AddScript 'holder.lua' all[i].number = i end");
    CHECK(lua.Frames() == "1 2 4 5 7 8");
    CHECK(lua.Frames() == "1 2 4 5 7 8");
    CHECK(lua.Errors().empty());
}

TEST_CASE_FIXTURE(Lua, "self equals its own entity, and nothing else does") {
    Write("plain.lua", "");
    Write("ranked.lua", "S.__index = S function S.__eq(a, b) return a.rank == b.rank end");
    Run(R"(plain, ranked, other = hero:AddScript "plain.lua", hero:AddScript "ranked.lua", scene:CreateEntity()
           point = setmetatable({x = 1}, {__eq = function(a, b) return a.x == b.x end}))");
    CHECK(Try("assert(plain == hero and hero == plain and ranked == hero and hero == ranked)"));
    CHECK(Try("assert(plain ~= other and other ~= ranked and ranked ~= other and plain ~= hero:GetScene())"));
    CHECK(Try("assert(hero ~= {entity = hero} and point ~= hero and hero ~= point)"));
    CHECK(Try("assert(other:AddScript 'plain.lua' ~= plain and other:AddScript 'ranked.lua' == ranked)"));
    hero.Destroy();
    Frames();
    CHECK(Try("assert(plain == hero and plain ~= scene:CreateEntity())"));
}

TEST_CASE("code that copies or walks tables does not take an entity for one") {
    for (const bool trusted : {false, true}) {
        Lua lua({.trusted = trusted});
        CHECK(lua.Show("{type(hero), type {}, type(nil), hero}") ==
              R"({"userdata", "table", "nil", entity 0 ("Hero")})");
        for (const char* code : {"hero.x = 1", "return #hero", "pairs(hero)"}) {
            CHECK_ERROR("an entity has no fields", lua.Try(code));
        }
        lua.Run("Saved.friend = hero");
        CHECK_ERROR("cannot be saved", lua.host->SaveVariables(lua.folder / "saved"));
    }
}
