#include "lua_fixture.hpp"

#include <string>

using namespace troupe;
using namespace sample;

namespace {

struct Limited : Lua {
    Limited() : Lua({.memoryLimit = 8 << 20, .instructionLimit = 200'000}) {}
};

} // namespace

TEST_CASE_FIXTURE(Limited, "an endless loop is stopped wherever it hides, and the game goes on") {
    Write("sound.lua", "function S:OnUpdate() for _ = 1, 150000 do end log 'ok' end");
    Spawn("sound.lua");
    Spawn("sound.lua"); // the limit is for each call
    Run("function spin() while true do end end");
    int number = 0;
    const char* const publishing =
        "scene:Subscribe('Damage', function() for _ = 1, 99999 do end end) while true do self:Publish 'Damage' end";
    for (const char* loop : {"spin()", "while true do pcall(spin) end", "while true do xpcall(spin, spin) end",
                             "while true do coroutine.resume(coroutine.create(spin)) end", "coroutine.wrap(spin)()",
                             "self:StartCoroutine(spin)", "table.sort({1, 2}, spin)",
                             "local _ <close> = setmetatable({}, {__close = spin}) spin()", publishing}) {
        CAPTURE(loop);
        const std::string name = "loop" + std::to_string(++number) + ".lua";
        Write(name, std::string("function S:OnUpdate() ") + loop + " end");
        Spawn(name);
        CHECK(Frames(2) == "ok ok ok ok");
        CHECK(errors.size() == 1);
        CHECK_MENTIONS("ran past the limit of 200000 instructions", Errors());
    }
    folder.Write("top.lua", "spin()");
    CHECK_ERROR("ran past the limit", host->AddScript(hero, "top.lua"));
}

TEST_CASE_FIXTURE(Lua, "endless recursion is an error, through C++ too") {
    host->Register("bounce", [](const LuaFunction& function) { return function.Call(); });
    CHECK_ERROR("stack overflow", Try("local function f() return 1 + f() end f()"));
    CHECK_ERROR("stack overflow", Try("local function f() bounce(f) end f()"));
    CHECK_ERROR("stack overflow", Try("local function f() coroutine.wrap(bounce)(f) end f()"));
    Run("scene:Subscribe('Damage', function() scene:Publish 'Damage' end); pcall(scene.Publish, scene, 'Damage')");
    CHECK_MENTIONS("stack overflow", Errors());
    Run("local function f() scene:StartCoroutine(f) end pcall(f)");
    CHECK_MENTIONS("stack overflow", Errors());
    CHECK(Show("1 + 1") == "2");
}

TEST_CASE_FIXTURE(Limited, "a huge string or table is an error, and the memory comes back") {
    CHECK_ERROR("not enough memory", Try("return ('x'):rep(1 << 30)"));
    Write("hog.lua", "function S:OnUpdate() local s = 'x' while true do s = s .. s end end");
    Spawn("hog.lua");
    Frames(2);
    CHECK_MENTIONS("hog.lua: not enough memory: the limit is 8388608 bytes", Errors());
    CHECK(Show("#('x'):rep(1000)") == "1000");
    lua_gc(host->GetState(), LUA_GCCOLLECT);
    CHECK(host->GetMemoryUsed() < 1 << 20);
}

TEST_CASE("running out of memory at any point is an error, and leaks nothing") {
    const Lua idle;
    lua_gc(idle.host->GetState(), LUA_GCCOLLECT); // garbage would be room, by an amount that varies
    const std::size_t least = idle.host->GetMemoryUsed();
    int failures = 0;
    int successes = 0;
    for (std::size_t room = 1000; room < 24'000; room += 193) {
        Lua lua({.memoryLimit = least + room});
        lua.host
            ->SetSource("busy.lua", R"(return {Properties = {bag = {1, 2}}, OnCreate = function(self)
            local all = self:AddComponent("Everything", {items = {{name = ("n"):rep(50)}}})
            self:Subscribe("Damage", function(_, hit) self.last = hit end)
            self:StartCoroutine(function() WaitForEvent "Damage" self:CreateEntity(all.items[1].name):GetChildren() end)
            self:Publish("Damage", {source = hero})
            log(Inspect(all):sub(1, 10))
        end})")
            .Value();
        const bool added = static_cast<bool>(lua.host->AddScript(lua.hero, "busy.lua"));
        const bool worked = lua.Frames() == "Everything";
        CHECK((worked || !added || !lua.errors.empty()));
        ++(worked ? successes : failures);
    }
    CHECK(failures > 5);
    CHECK(successes > 5);
}

TEST_CASE_FIXTURE(Lua, "by default a script cannot reach the system, or files outside the folder") {
    CHECK(
        Show("{os, io, debug, package, dofile, loadfile, getmetatable '', getmetatable(hero), load('return os')()}") ==
        "{}");
    CHECK_ERROR("cannot have a __gc", Try("setmetatable({}, {__gc = print})"));
    const test::Folder outside;
    const std::filesystem::path secret = outside.Write("secret.lua", "return 1");
    std::filesystem::create_symlink(secret, folder / "link.lua");
    for (const std::string& name :
         {secret.string(), "../" + outside.path.filename().string() + "/secret.lua", std::string("link")}) {
        CHECK_ERROR("inside the script folder", Try("require '" + name + "'"));
    }
    folder.Write("lib/once.lua", "log 'ran' return {}");
    Run("assert(require 'lib.once' == require 'lib/once.lua')");
    CHECK(Log() == "ran");
    folder.Write("a.lua", "require 'b'");
    folder.Write("b.lua", "require 'a'");
    CHECK_ERROR("in a circle", Try("require 'a'"));
    CHECK(Lua({.trusted = true}).Show("type(os.time)") == "\"function\"");
}
