#include "lua_fixture.hpp"

#include <filesystem>
#include <string>

using namespace troupe;
using namespace sample;

TEST_CASE_FIXTURE(Lua, "a module is given its name and its file, on a reload too") {
    const std::string tell = "log(table.concat({...}, ','))";
    for (const char* name : {"ai/paths.lua", "ui/init.lua", "lib/slash.lua", "lib/whole.lua"}) {
        folder.Write(name, tell + " return 1");
    }
    CHECK(Show("{require 'ai.paths'}") == R"({1, "ai/paths.lua"})");
    CHECK(Show("{require 'ai.paths'}") == "{1}");
    Run("require 'ui' require './lib/slash' require 'lib/whole.lua'");
    CHECK(Log() == "ai.paths,ai/paths.lua ui,ui/init.lua ./lib/slash,lib/slash.lua lib.whole,lib/whole.lua");
    folder.Write("ui/init.lua", tell + " return 2");
    CHECK(host->ReloadChanged() == 1);
    Write("npc/guard.lua", tell);
    Spawn("npc/guard.lua");
    CHECK(Log() == "ui,ui/init.lua npc.guard,npc/guard.lua");
}

TEST_CASE_FIXTURE(Lua, "a file is one module, whatever it is called and whatever it returns") {
    folder.Write("pack/init.lua", "log 'pack' return {part = require(... .. '.part')}");
    folder.Write("pack/part.lua", "log 'part'");
    folder.Write("off.lua", "log 'off' return false");
    Run("assert(require 'pack' == require 'pack.init' and require 'pack' == require 'pack/init.lua')");
    CHECK(Show("{require('pack').part, require 'pack/part', require 'off', require 'off'}") ==
          "{true, true, false, false}");
    CHECK(Log() == "pack part off");
    folder.Write("both.lua", "return 'file'");
    folder.Write("both/init.lua", "return 'folder'");
    CHECK(Show("{require 'both.init', (require 'both')}") == R"({"folder", "file"})");
}

TEST_CASE_FIXTURE(Lua, "a missing module is an error that lists the files, and its user reloads once one is there") {
    CHECK_ERROR(R"(module 'a.b' not found: there is no "a/b.lua" inside the script folder, and no "a/b/init.lua".)",
                Try("require 'a.b'"));
    folder.Write("user.lua", R"(
        local a, b = pcall(require, "first"), pcall(require, "second")
        log(tostring(a) .. tostring(b)))");
    Run("require 'user'");
    CHECK(host->ReloadChanged() == 0);
    folder.Write("first/init.lua", "");
    CHECK(host->ReloadChanged() == 1);
    CHECK(host->ReloadChanged() == 0);
    CHECK(Log() + Errors() == "falsefalse truefalse");
    folder.Write("bad.lua", "\nerror 'slip'");
    CHECK_MENTIONS("bad.lua:2: slip", Show("{pcall(require, 'bad')}"));
}

TEST_CASE_FIXTURE(Lua, "require gives the libraries that scripts have, and no others") {
    CHECK(Try("assert(require 'utf8' == utf8 and require 'table' == table and require '_G' == _G)"));
    CHECK_ERROR("module 'os' not found", Try("require 'os'"));
    folder.Write("math.lua", "return 'mine'");
    CHECK(Show("(require 'math')") == "\"mine\"");
}

TEST_CASE("a trusted script's require heeds package.loaded and package.preload") {
    Lua lua({.trusted = true});
    lua.folder.Write("hen.lua", "local hen = {} package.loaded[...] = hen hen.egg = require 'egg'");
    lua.folder.Write("egg.lua", "return {hen = require 'hen'}");
    lua.folder.Write("debug.lua", "");
    CHECK(
        lua.Try("assert(require('hen').egg.hen == require 'hen' and require 'os' == os and require 'debug' == true)"));
    CHECK(lua.Try("package.preload.native = function(name) return name end assert(require 'native' == 'native')"));
}

TEST_CASE_FIXTURE(Lua, "links are followed within the script folder, and one that is not followed is named") {
    const test::Folder outside;
    outside.Write("shared/tool.lua", "return {}");
    folder.Write("real/tool.lua", "return 'inside'");
    std::filesystem::create_directory_symlink("real", folder / "alias");
    std::filesystem::create_directory_symlink(outside / "shared", folder / "lib");
    std::filesystem::create_symlink("gone.lua", folder / "broken.lua");
    CHECK(Show("(require 'alias.tool')") == "\"inside\"");
    CHECK_ERROR("lib is a symbolic link to", Try("require 'lib.tool'"));
    CHECK_ERROR("lib is a symbolic link to", Try("hero:AddScript 'lib/tool.lua'"));
    CHECK_ERROR("lib is a symbolic link to", host->AddScript(hero, "lib/tool.lua"));
    CHECK_ERROR("lib is a symbolic link to", catalog.Add(hero, "lib/tool.lua"));
    CHECK_ERROR("broken.lua is a symbolic link to gone.lua, which leads nowhere", Try("require 'broken'"));
    CHECK_ERROR("not found", Try("require 'alias.none'"));

    std::filesystem::create_directory_symlink(folder / "real", outside / "scripts");
    std::filesystem::create_directory_symlink(folder / "moved", outside / "stale");
    const auto tryIn = [&](const std::string& path, const std::string& code) {
        TypeCatalog types;
        return LuaHost(types, {.folder = outside / path}).RunString(code);
    };
    CHECK(tryIn("scripts", "require 'tool'"));
    CHECK(tryIn("scripts/../real/", "require 'tool'"));
    CHECK_ERROR("not found", tryIn("scripts/", "require 'none'"));
    CHECK_ERROR("stale is a symbolic link to", tryIn("stale", "require 'tool'"));
}
