// Types any lines into a Lua console, beside a small scene. Each is also completed, and tried as the dotted name of a
// global and as the name of a script. Whatever they say, there must be no misuse, which aborts.
#include "../reflect/game_types.hpp"
#include "require.hpp"

#include <troupe/lua.hpp>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

namespace {

using namespace fuzz;
using namespace troupe;

// The instruction limit cannot see into the functions that are taken away, as docs/lua.md says.
constexpr std::string_view Setting = R"(
    string.find, string.match, string.gmatch, string.gsub, string.rep, table.move = nil
    all = hero:GetComponent "Everything"
    child = setmetatable({own = {1}}, {__index = {inherited = all}})
    trap = setmetatable({}, {__index = function() Notice() end})
    AddCommand("find", "finds an entity", function(name) return scene:FindEntityByName(name) end))";

void TryCompletion(const LuaConsole& console, std::string_view line) {
    const std::vector<std::string> lines = console.Complete(line);
    Require(std::ranges::adjacent_find(lines, std::greater_equal()) == lines.end(), "completions are in order");
    Require(std::ranges::all_of(lines, [line](const std::string& whole) { return whole.starts_with(line); }),
            "a completion begins with what was typed");
    if (!lines.empty()) {
        Require(std::ranges::count(console.Complete(lines.back()), lines.back()) == 1, "a completion is complete");
    }
}

void TryLine(LuaConsole& console, std::string_view line) {
    const bool isEcho = !console.IsContinuing() && line.starts_with("/echo ");
    const LuaConsole::Reply reply = console.Submit(line);
    Require(!isEcho || reply.text == detail::Trim(line.substr(6)), "a command is given the rest of its line");
    Require(!console.IsContinuing() || (reply.text.empty() && !reply.isError), "an unfinished statement does not run");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static sample::Catalog catalog;
    LuaHost host(catalog, {.memoryLimit = 1 << 20,
                           .instructionLimit = 5000,
                           .onError = [](const LuaError&) {},
                           .onPrint = [](std::string_view) {}});
    Scene scene;
    const Entity hero = scene.CreateEntity("Hero");
    hero.AddComponent<sample::Everything>().items.push_back({"hat"});
    bool ranCode = false;
    host.Register("Notice", [&ranCode] { ranCode = true; });
    host.AddCommand("echo", "repeats", [](std::string_view rest) { return std::string(rest); });
    host.SetGlobal("scene", scene).Value();
    host.SetGlobal("hero", hero).Value();
    host.RunString(Setting).Value();

    LuaConsole console(host);
    std::string_view rest(reinterpret_cast<const char*>(bytes), size);
    for (int lines = 0; lines < 12 && !rest.empty(); ++lines) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        ranCode = false;
        TryCompletion(console, line);
        Require(!ranCode, "completion runs no code");
        TryLine(console, line);
        (void)host.GetGlobal<DataValue>(line);
        (void)host.SetSource(line, "return {}");
        scene.Update(0.25);
        Require(lua_gettop(host.GetState()) == 0, "Lua's stack is left empty");
    }
    return 0;
}
