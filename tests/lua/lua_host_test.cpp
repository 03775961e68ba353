#include "../support/warnings.hpp"
#include "lua_fixture.hpp"

#include <memory>
#include <stdexcept>
#include <string>

using namespace troupe;
using namespace sample;

namespace {

struct Counter {
    int Add(int more) { return total += more; }

    int total = 0;
};

std::tuple<int, int> Divide(int a, int b) {
    return {a / b, a % b};
}

} // namespace

TEST_CASE_FIXTURE(Lua, "C++ calls Lua, and reads results and globals with their types checked") {
    host
        ->RunFile(folder.Write(
            "start.lua",
            "Game = {level = 3, names = {'a', 'b'}}\nfunction Game.Mix(v, e) return v.x + v.y, e:GetName(), e end"))
        .Value();
    CHECK(host->GetGlobal<int>("Game.level").Value() == 3);
    CHECK(host->GetGlobal<std::vector<std::string>>("Game.names").Value().size() == 2);
    CHECK(!host->GetGlobal<std::optional<int>>("No.such.thing").Value());
    CHECK(host->Call<double, std::string, Entity>("Game.Mix", Vec2{1, 2}, hero).Value() ==
          std::tuple(3.0, "Hero", hero));
    CHECK(host->RunString<Team>("return 'Blue'").Value() == Team::Blue);

    CHECK_ERROR("Game.level: expected a string, but found an integer", host->GetGlobal<std::string>("Game.level"));
    CHECK_ERROR("Game.Mix: result 1: expected an integer from", host->Call<int>("Game.Mix", Vec2{1, 0.5F}, hero));
    CHECK_ERROR("Game.Mux: there is no such function", host->Call("Game.Mux"));
    CHECK_ERROR("start.lua:2: attempt to index", host->Call("Game.Mix", 1));
    CHECK_MENTIONS("stack traceback", host->GetTraceback());
    CHECK_ERROR("none.lua: cannot read the file", host->RunFile(folder / "none.lua"));
    CHECK(lua_gettop(host->GetState()) == 0);

    Write("npc.lua", "function S:Greet(whom) return self:GetName() .. ' greets ' .. whom end");
    CHECK(host->CallScript<std::string>(Spawn("npc.lua", "Ann"), "npc.lua", "Greet", "you").Value() ==
          "Ann greets you");
    CHECK_ERROR("no such script", host->CallScript(hero, "npc.lua", "Greet"));
}

TEST_CASE_FIXTURE(Lua, "Lua calls functions, lambdas and members, with their arguments checked") {
    struct Tally : Counter {};
    Tally counter;
    host->Register("Math.Divide", &Divide);
    host->Register<&Counter::Add>("Count", counter);
    host->Register("Make", [](Scene& in, std::string_view name, std::optional<Vec2> at) {
        const Entity made = in.CreateEntity(name);
        made.AddComponent<Transform>(at.value_or(Vec2{9, 9}));
        return made;
    });
    host->Register("Refuse", []() -> Result<int> { return DataError{"", 0, "", "not today."}; });
    CHECK(Show("{Count(2), Count(3.0), Math.Divide(7, 2)}") == "{2, 5, 3, 1}");
    CHECK(Show("{Make(scene, 'a', {x = 1}):GetComponent('Transform').position.x, Make(scene, 'b'):GetName()}") ==
          "{1.0, \"b\"}");
    CHECK_ERROR("string:1: Count: argument 1: expected an integer, but found a string.", Try("Count('1')"));
    CHECK_ERROR("Divide: argument 2: expected an integer, but found null", Try("Math.Divide(1)"));
    CHECK_ERROR("it takes 1 arguments, but got 2", Try("Count(1, 2)"));
    CHECK_ERROR("argument 1: expected a scene", Try("Make(hero, 'c')"));
    CHECK_ERROR("Refuse: not today.", Try("Refuse()"));
    CHECK(counter.total == 5);
}

TEST_CASE_FIXTURE(Lua, "each kind of value passes through a registered function, in both directions") {
    host->Register("Echo", [](const char* text, DataValue data, const LuaFunction& function, Scene& in,
                              std::optional<Entity> entity) {
        return std::tuple<std::string, DataValue, LuaFunction, Scene&, Entity>(text, std::move(data), function, in,
                                                                               entity.value_or(Entity()));
    });
    Run("local a, b, c, d, e = Echo('a', {1}, log, scene, hero)\n"
        "assert(a == 'a' and b[1] == 1 and c == log and d == scene and e == hero)\n"
        "assert(select(5, Echo('', nil, log, scene)) == nil)");
    const LuaFunction join = host->RunString<LuaFunction>("return function(a, b) return a .. b end").Value();
    CHECK(join.Call<std::string>("dt ", Timestep(0.5F)).Value() == "dt 0.5");
    CHECK_ERROR("argument 5: expected a living entity", Try("hero:Destroy(); Echo('', 1, log, scene, hero)"));
}

TEST_CASE_FIXTURE(Lua,
                  "a Lua error through C++, or an exception through Lua, runs destructors and is one clear error") {
    host->Register("Through", [](const std::string& /*padding*/, const LuaFunction& inner) {
        const test::Counted held;
        return inner.Call();
    });
    host->Register("Throw", [](const std::string& message) {
        const test::Counted held;
        throw std::runtime_error(message);
    });
    const int living = test::Counted::living;
    CHECK(test::ErrorOf(Try("Through(('x'):rep(99), function()\n error 'inner' end)")) ==
          "string:1: Through: string:2: inner");
    CHECK(test::ErrorOf(Try("Throw(('y'):rep(20))")) ==
          "string:1: Throw: C++ threw an exception: " + std::string(20, 'y'));
    CHECK_ERROR("argument 2", Try("Through(('x'):rep(99), 5)"));
    CHECK(Show("pcall(Throw, '')") == "false");
    CHECK(test::Counted::living == living);
}

TEST_CASE_FIXTURE(Lua, "bytecode is written, and is loaded only by opting in") {
    const std::string bytes = host->Compile("\nerror('from ' .. 6 * 7)", "made.lua").Value();
    CHECK_ERROR("loaded only with allowBytecode", host->RunString(bytes));
    host->SetGlobal("bytes", bytes).Value();
    CHECK(Show("load(bytes, 'x', 'b')") == "nil");
    Lua trusting({.allowBytecode = true});
    CHECK_ERROR("made.lua:2: from 42", trusting.Try(bytes));
    CHECK_ERROR("string:1:", host->Compile("x ="));
}

TEST_CASE_FIXTURE(Lua, "the host may end before its scenes and handles") {
    Write("busy.lua", "function S:OnCreate() self:Every(0, self.OnUpdate); self:Subscribe('Damage', self.OnUpdate) end "
                      "function S:OnUpdate() log 'on' end");
    const Entity busy = Spawn("busy.lua");
    const LuaFunction function = host->RunString<LuaFunction>("return function() end").Value();
    LuaConsole console(*host);
    CHECK(Frames() == "on on");
    host.reset();
    scene->GetEvents().Publish(Damage{});
    CHECK(Frames(2).empty());
    CHECK(!function);
    CHECK_ERROR("has been closed", function.Call());
    CHECK(console.Submit("1").isError);
    busy.Destroy();
}

TEST_CASE("a lent state keeps its own globals and hook, and may end before or after the host") {
    for (const bool stateFirst : {false, true}) {
        lua_State* const state = luaL_newstate();
        luaL_openlibs(state);
        REQUIRE(luaL_dostring(state, "own = 7; function string.shout(s) return s:upper() end") == LUA_OK);
        const lua_Hook hook = [](lua_State*, lua_Debug*) {};
        lua_sethook(state, hook, LUA_MASKLINE, 0);
        Catalog catalog;
        Scene scene;
        auto host = std::make_unique<LuaHost>(state, catalog, LuaOptions{.trusted = true});
        CHECK_MISUSE("has a host already", LuaHost(state, catalog));
        const Entity entity = scene.CreateEntity();
        entity.AddComponent<Health>();
        host->SetSource(
                "tick.lua",
                "return {OnUpdate = function(self) own = own + 1; kept = self:GetComponent 'Health'; me = self end}")
            .Value();
        host->AddScript(entity, "tick.lua").Value();
        scene.Update(0);
        host->RunString("big = ('x'):rep(100000):shout(); last = setmetatable({}, {__gc = function() pcall(function() "
                        "return kept.now end) end})")
            .Value();
        CHECK(luaL_dostring(state, "assert(own == 8 and kept.now == 100 and Input == nil and io)") == LUA_OK);
        CHECK((lua_gethook(state) == hook));
        if (stateFirst) {
            lua_close(state);
            CHECK(host->GetState() == nullptr);
            CHECK_ERROR("has been closed", host->RunString(""));
        } else {
            host.reset();
            CHECK(luaL_dostring(state,
                                "assert(not pcall(function() return kept.now end) and not pcall(me.GetName, me))") ==
                  LUA_OK);
            lua_close(state);
        }
        scene.Update(0);
    }
}

TEST_CASE_FIXTURE(Lua, "the definitions file is Lua, describes the catalog, and names only what exists") {
    Run("DeclareEvent('Door opened', {by = NoEntity})");
    const std::string text = MakeLuaDefinitions(*host);
    CHECK(host->Compile(text));
    CHECK_MENTIONS("---@class game.Transform\n---@field position game.Vec2\n---@field angle number\n", text);
    CHECK_MENTIONS("---@alias game.Team\n---| \"Red\"\n", text);
    CHECK_MENTIONS("---@field items game.Item[]\n---@field goal game.Vec2?\n", text);
    CHECK_MENTIONS("---@class game.Door_opened\n---@field by Entity?\n", text);
    CHECK_MENTIONS("---@overload fun(self: Entity, name: \"Health\"): game.Health\n", text);
    CHECK_MENTIONS("---@param name? string\n---@return Entity\nfunction Scene:CreateEntity(name) end\n", text);
    host->SetGlobal("text", text).Value();
    CHECK(host->RunString<int>(R"(
        local owners, count = {Entity = hero, Scene = scene, Owner = scene, Task = scene:After(1, print), [""] = _G}, 0
        for owner, name in text:gmatch "\nfunction (%a-)[.:]?(%a+)%(" do
            if owner == "" or owners[owner] or _G[owner] then
                assert(type((owners[owner] or _G[owner])[name]) == "function", name)
                count = count + 1
            end
        end
        return count)")
              .Value() > 60);
}

TEST_CASE_FIXTURE(Lua, "an entity that reaches Lua as nil, for want of its scene, gives one warning") {
    Scene other;
    const auto give = [&](const auto& value) {
        return test::WarningsOf([&] { host->SetGlobal("given", value).Value(); });
    };
    Everything things;
    CHECK(give(things).empty());
    CHECK(give(DataValue(EntityId())).empty());
    things.id = things.handle = hero;
    CHECK(give(things).empty());
    SUBCASE("two scenes") {
        CHECK_MENTIONS("an entity in a list reaches Lua as nil", give(std::vector{hero, other.CreateEntity()}));
    }
    SUBCASE("an id alone") {
        things.handle = {};
        CHECK_MENTIONS("an entity in a Everything", give(things));
    }
    SUBCASE("data") {
        CHECK_MENTIONS("an entity in a DataValue", give(DataValue(DataValue::List{hero.GetId()})));
    }
    CHECK(give(DataValue(hero)).empty());
}
