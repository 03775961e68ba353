#pragma once

#include "call.hpp"
#include "source_files.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

// `require`, as stock Lua has it with the path `?.lua;?/init.lua` in the script folder.
namespace troupe::detail::lua {

/// The files that a name may stand for, in order. It may also be a file's own name.
inline std::vector<std::string> FilesForModule(std::string_view name) {
    std::string stem;
    for (const char c : name) {
        if (c != '.' && c != '/') {
            stem += c;
        } else if (!stem.empty() && stem.back() != '/') {
            stem += '/';
        }
    }
    std::vector<std::string> files;
    if (name.ends_with(".lua")) {
        files.emplace_back(name.substr(name.starts_with("./") ? 2 : 0));
    }
    files.push_back(stem + ".lua");
    files.push_back(stem + (stem.ends_with('/') ? "init.lua" : "/init.lua"));
    return files;
}

/// Null if there is none. A module that has been found once is not looked for on disk again.
inline const std::string* ChooseFile(const Runtime& runtime, std::string_view name,
                                     const std::vector<std::string>& files) {
    for (const std::string& file : files) {
        if (const auto known = runtime.files.find(file);
            known != runtime.files.end() && known->second->module == name) {
            return &file;
        }
    }
    for (const std::string& file : files) {
        if (Exists(runtime, file)) {
            return &file;
        }
    }
    return nullptr;
}

/// Leaves what is not a file but goes by the name at index 1: a library that scripts have, or a module that a trusted
/// state has loaded or preloaded. Otherwise it leaves nil. Raises.
inline void PushLibrary(lua_State* L, const Runtime& runtime) {
    const std::string_view name = TextAt(L, 1);
    if (name == "_G" || name == "string" || name == "table" || name == "math" || name == "utf8" ||
        name == "coroutine") {
        Vm::Push(L, runtime.globals.slot);
        lua_getfield(L, -1, lua_tostring(L, 1));
    } else {
        PushLoaded(L, runtime, name);
    }
    if (lua_isnil(L, -1) && runtime.options.trusted &&
        lua_getfield(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE) == LUA_TTABLE &&
        lua_getfield(L, -1, lua_tostring(L, 1)) != LUA_TNIL) {
        lua_getglobal(L, "require"); // the state's own
        lua_pushvalue(L, 1);
        lua_call(L, 1, 1);
    }
    lua_insert(L, 2);
    lua_settop(L, 2);
}

inline int ModuleNotFound(Call& call, std::string_view name, const std::vector<std::string>& files) {
    std::string others;
    for (const std::string& file : files) {
        NoteMissing(call.runtime, file);
        others += &file != files.data() ? Join({", and no ", Quote(file)}) : "";
    }
    return call.Fail({"module '", name, "' not found: there is no ", Quote(files.front()), " inside the script folder",
                      others, ".", SuggestNearest(files.front(), ListFiles(call.runtime))});
}

/// The call that runs the file also returns its name.
inline int RequireModule(Call& call) {
    Runtime& runtime = call.runtime;
    const std::string_view name = call.Text(1);
    if (call.failed) {
        return Call::Failed;
    }
    const std::vector<std::string> files = FilesForModule(name);
    const std::string* const chosen = ChooseFile(runtime, name, files);
    const auto known = chosen != nullptr ? runtime.files.find(*chosen) : runtime.files.end();
    const bool hasRun = known != runtime.files.end() && known->second->value;
    // A module may put itself in `package.loaded`, to let those that it requires have it.
    if (chosen == nullptr || !IsPresent(runtime, *chosen) || (known != runtime.files.end() && known->second->loading)) {
        if (call.Return([&](lua_State* L) { PushLibrary(L, runtime); }, 1) != 1 || !lua_isnil(call.L, -1)) {
            return 1;
        }
    }
    if (chosen == nullptr) {
        return ModuleNotFound(call, name, files);
    }
    const Result<std::shared_ptr<SourceFile>> file = Require(runtime, *chosen, *chosen != name ? name : "");
    if (!file) {
        return call.Fail(file.Error());
    }
    Vm::Push(call.L, file.Value()->value.Slot());
    return hasRun ? 1 : 1 + call.ReturnText(*chosen);
}

} // namespace troupe::detail::lua
