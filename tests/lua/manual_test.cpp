#include "lua_fixture.hpp"

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

std::string Page(const char* name) {
    return test::TextOf(std::filesystem::path(TROUPE_TEST_SAMPLES "/../../../docs") / name);
}

std::vector<std::string> AllBetween(const std::string& text, const std::string& open, const std::string& close) {
    std::vector<std::string> parts;
    for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
        at += open.size();
        parts.push_back(text.substr(at, text.find(close, at) - at));
    }
    return parts;
}

} // namespace

TEST_CASE("the manual's Lua runs") {
    const std::vector<std::string> blocks = AllBetween(Page("lua.md") + Page("lua-api.md"), "```lua", "```");
    CHECK(blocks.size() >= 7);
    for (const std::string& block : blocks) {
        CAPTURE(block);
        Lua lua({.onPrint = [](std::string_view) {}});
        lua.hero.AddComponent<Transform>();
        lua.hero.AddComponent<Health>();
        if (test::Mentions(block, ".lua")) { // a script begins with its name
            lua.folder.Write("sample.lua", block);
            CHECK(lua.host->AddScript(lua.hero, "sample.lua"));
        } else {
            CHECK(lua.Try(block));
        }
        lua.Frames(4);
        lua.scene->GetEvents().Publish(lua.hero, Damage{});
        lua.Frames(4);
        CHECK(lua.Errors() == "");
    }
}

TEST_CASE_FIXTURE(Lua, "the manual names every function that a script can call") {
    const std::string page = Page("lua-api.md");
    const std::vector<std::string> functions = AllBetween(MakeLuaDefinitions(*host), "\nfunction ", "(");
    CHECK(functions.size() > 60);
    for (const std::string& function : functions) {
        const std::string name = function.substr(function.find_first_of(".:") + 1) + "(";
        CHECK_MESSAGE((test::Mentions(page, "`" + name) || test::Mentions(page, ":" + name)), function);
    }
}

TEST_CASE_FIXTURE(Lua, "the manual's saved variables are as they would be written") {
    const std::string text = "-- troupe" + AllBetween(Page("lua.md"), "```text\n-- troupe", "```").at(0);
    host->LoadVariables(folder.Write("save", text)).Value();
    host->SaveVariables(folder / "again").Value();
    CHECK(test::TextOf(folder / "again") == text);
}
