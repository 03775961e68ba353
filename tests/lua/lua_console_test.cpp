#include "lua_fixture.hpp"

#include <string>

using namespace troupe;
using namespace sample;

namespace {

struct Prompt : Lua {
    std::string Say(const std::string& line) {
        const LuaConsole::Reply reply = console.Submit(line);
        return (reply.isError ? "error: " : "") + reply.text;
    }

    LuaConsole console{*host};
};

using Lines = std::vector<std::string>;

} // namespace

TEST_CASE_FIXTURE(Prompt, "the console shows values, what was printed, and errors") {
    CHECK(Say("1 + 1, 'two', nil") == "2, \"two\", nil");
    CHECK(Say("x = 5").empty());
    CHECK(Say("print('%s', x, hero) return x") == "%s\t5\tentity 0 (\"Hero\")\n5");
    CHECK(Say("print 'before' error 'after'") == "error: before\nconsole:1: after");
    CHECK(Say("1 +* 2").starts_with("error: console:1:"));
    Say("t = {10, b = {}, a = print, ['c d'] = true}; t.b.up = t");
    CHECK(Say("t") == "{10, [\"c d\"] = true, a = function, b = {up = <cycle>}}");
    CHECK(Say("{name = ('x'):rep(70), list = {1}}") ==
          "{\n  list = {1},\n  name = \"" + std::string(70, 'x') + "\"\n}");
    CHECK(Say("t = {} for i = 1, 100000 do t[i] = i end return t").size() < 5000);
}

TEST_CASE_FIXTURE(Prompt, "a statement may take several lines, and is one entry of the history") {
    CHECK(Say("function twice(n)").empty());
    CHECK(console.GetPrompt() == ">> ");
    Say("  return 2 * n");
    Say("end");
    Say("twice(2) +");
    CHECK(Say("1") == "5");
    Say("for");
    console.Cancel();
    Say("x");
    Say("x");
    Say("");
    CHECK(console.GetHistory() == Lines{"function twice(n)\n  return 2 * n\nend", "twice(2) +\n1", "x"});
}

TEST_CASE_FIXTURE(Prompt, "slash commands come from C++ and from Lua") {
    host->AddCommand("kick", "sends one away", [](std::string_view whom) -> Result<std::string> {
        return whom.empty() ? Result<std::string>(DataError{"", 0, "", "kick whom?"}) : "kicked " + std::string(whom);
    });
    Run("AddCommand('kill', 'ends one', function(name) scene:FindEntityByName(name):Destroy() return 'done' end)");
    CHECK(Say("/kick  the dog ") == "kicked the dog");
    CHECK(Say("/kick") == "error: kick whom?");
    CHECK(Say("/kill Hero") == "done");
    CHECK(Say("/kill Hero").starts_with("error: string:1: attempt to index"));
    CHECK(Say("/kik") == "error: unknown command \"kik\". Did you mean \"kick\"?");
    CHECK(Say("/help") == "/help  lists the commands\n/kick  sends one away\n/kill  ends one");
    CHECK(console.Complete("/ki") == Lines{"/kick", "/kill"});
}

TEST_CASE_FIXTURE(Prompt, "completion follows tables, handles and components, and runs no code") {
    hero.AddComponent<Transform>();
    Run("t = hero:GetComponent 'Transform'; trap = setmetatable({}, {__index = function() log 'ran' end})");
    CHECK(console.Complete("x = her") == Lines{"x = hero"});
    CHECK(console.Complete("'a'..math.flo") == Lines{"'a'..math.floor"});
    CHECK(console.Complete("print(hero:SetN") == Lines{"print(hero:SetName"});
    CHECK(console.Complete("t.position.") == Lines{"t.position.x", "t.position.y"});
    CHECK(console.Complete("trap.a.b").empty());
    CHECK(console.Complete("nothing.").empty());
    CHECK(Log().empty());
    CHECK(lua_gettop(host->GetState()) == 0);
}
