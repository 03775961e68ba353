// A terminal console that manages a village: Lua scripts, slash commands and saved variables.
// Try /help. The scripts are in lua_console/, and an edit to npc.lua takes effect with the next line.
#include <troupe/lua.hpp>

#include <cstdio>
#include <iostream>
#include <string>

using namespace troupe;

enum class Job { Idle, Farmer, Smith };

struct Villager {
    Job job = Job::Idle;
    int coins = 0;
};

int Fail(const DataError& error) {
    (void)std::fprintf(stderr, "%s\n", error.ToString().c_str());
    return 1;
}

int main(int argc, char** argv) {
    const char* const saveFile = argc > 1 ? argv[1] : "village.saved";

    TypeCatalog catalog;
    catalog.AddType<Job>("Job").Value("Idle", Job::Idle).Value("Farmer", Job::Farmer).Value("Smith", Job::Smith);
    catalog.AddComponent<Villager>("Villager").Field("job", &Villager::job).Field("coins", &Villager::coins);

    LuaHost lua(catalog, {.folder = SCRIPT_FOLDER});
    Scene scene;
    lua.SetGlobal("scene", scene).Value();
    lua.AddCommand("day", "lets a day go by", [&scene](std::string_view) -> Result<std::string> {
        scene.Update(1.0F);
        return std::string("A day goes by.");
    });

    if (const Result<> loaded = lua.LoadVariables(saveFile); !loaded) {
        return Fail(loaded.Error());
    }
    if (const Result<> ran = lua.RunFile(SCRIPT_FOLDER "/startup.lua"); !ran) {
        return Fail(ran.Error());
    }

    LuaConsole console(lua);
    std::cout << "Type Lua, or /help. End the input to save and quit.\n";
    for (std::string line; std::cout << console.GetPrompt() << std::flush && std::getline(std::cin, line);) {
        lua.ReloadChanged();
        const LuaConsole::Reply reply = console.Submit(line);
        if (!reply.text.empty()) {
            std::cout << (reply.isError ? "error: " : "") << reply.text << '\n';
        }
    }

    Result<> saved = lua.Call("Remember");
    saved = saved ? lua.SaveVariables(saveFile) : saved;
    return saved ? 0 : Fail(saved.Error());
}
