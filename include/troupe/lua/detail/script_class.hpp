#pragma once

#include "../../core/detail/override.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/detail/text.hpp"
#include "hidden_methods.hpp"
#include "runtime.hpp"
#include "script_hooks.hpp"
#include "values.hpp"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Taking the table that a file returned as a script's class.
namespace troupe::detail::lua {

/// The first three are in the order of `Phase`.
inline constexpr const char* HookNames[] = {"OnFixedUpdate", "OnUpdate",  "OnLateUpdate", "OnCreate", "OnStart",
                                            "OnEnable",      "OnDisable", "OnDestroy",    "OnReload"};

/// What is wrong with the hooks of the table at an absolute index, or nothing.
inline std::string CheckHooks(const Runtime& runtime, int table) {
    lua_State* const L = runtime.current;
    const StackMark mark(L);
    std::vector<std::string_view> hooks(std::begin(HookNames), std::end(HookNames));
    for (const EventHook& hook : runtime.eventHooks) {
        hooks.emplace_back(hook.method);
    }
    for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1)) {
        const std::string_view key = TextAt(L, -2);
        std::string bare(key);
        std::erase(bare, '_');
        for (const std::string_view hook : hooks) {
            const bool isFunction = lua_isfunction(L, -1);
            if (key == hook ? !isFunction : isFunction && EqualIgnoringCase(bare, hook)) {
                return key == hook ? Join({hook, " must be a function."})
                                   : Join({key, " would never be called. Spell it ", hook, "."});
            }
        }
    }
    return {};
}

/// Makes the end of a class's chain of bases inherit what every script has. Raises.
inline void InheritBase(lua_State* L, const Runtime& runtime, int table) {
    const int top = lua_gettop(L);
    lua_pushvalue(L, table);
    for (int depth = 0; depth < 100 && lua_istable(L, -1) && lua_topointer(L, -1) != runtime.scriptBase.address;
         ++depth) {
        if (lua_getmetatable(L, top + 1) == 0) {
            lua_newtable(L);
            lua_pushvalue(L, -1);
            lua_setmetatable(L, top + 1);
        }
        lua_pushliteral(L, "__index");
        if (lua_rawget(L, -2) == LUA_TNIL) {
            lua_pushliteral(L, "__index");
            Vm::Push(L, runtime.scriptBase.slot);
            lua_rawset(L, top + 2);
        }
        lua_replace(L, top + 1);
        lua_settop(L, top + 1);
    }
    lua_settop(L, top);
}

/// What is wrong with a script's declared properties, or nothing.
inline std::string ReadDefaults(Runtime& runtime, int index, DataValue& defaults) {
    DataReader reader(runtime, nullptr);
    defaults = reader.Read(index, nullptr, {nullptr, "Properties"});
    if (defaults.Is(DataValue::Kind::Null) || defaults == DataValue::List()) {
        defaults = DataValue::Object();
    }
    if (reader.findings.error) {
        return reader.Fault();
    }
    if (!defaults.Is(DataValue::Kind::Object) || defaults.Find("entity") != nullptr ||
        defaults.Find("scene") != nullptr) {
        return R"(Properties is a table of defaults by name, and no name is "entity" or "scene".)";
    }
    return reader.cell != nullptr ? "a property's default cannot be an entity. Use NoEntity." : "";
}

/// Makes the value at an absolute index the file's class, for old instances too; or sets the fault, and changes
/// nothing.
inline bool AdoptClass(const std::shared_ptr<SourceFile>& file, int table) {
    Runtime& runtime = *file->runtime;
    lua_State* const L = runtime.current;
    const StackMark mark(L);
    const auto read = [&](lua_State* in) {
        InheritBase(in, runtime, 1);
        for (const char* key :
             {HookNames[0], HookNames[1], HookNames[2], "Properties", "Order", "RunWhenPaused", "RunInParallel"}) {
            lua_getfield(in, 1, key);
        }
    };
    std::string fault =
        lua_istable(L, table) ? CheckHooks(runtime, table) : "a script must end by returning its table.";
    if (fault.empty() && !runtime.Run(read, table)) {
        return false;
    }
    DataValue defaults;
    fault = fault.empty() ? ReadDefaults(runtime, mark.First() + 3, defaults) : fault;
    const lua_Integer order = fault.empty() ? lua_tointeger(L, mark.First() + 4) : 0;
    if (fault.empty() && !lua_isnil(L, mark.First() + 4) &&
        (lua_isinteger(L, mark.First() + 4) == 0 || order != static_cast<int>(order))) {
        fault = "Order must be an integer of 32 bits.";
    }
    if (!fault.empty()) {
        runtime.SetFault(std::move(fault));
        return false;
    }
    const Override<std::size_t> unlimited(runtime.memory->limit, 0); // so that the change is whole
    int metatable = file->metatable.Slot();
    const auto point = [&](lua_State* in) {
        if (metatable == 0) {
            lua_newtable(in);
            metatable = runtime.Keep(in);
        }
        Vm::Push(in, metatable);
        lua_pushliteral(in, "__index");
        lua_pushvalue(in, 1);
        HideMethods(in, runtime, defaults);
        lua_rawset(in, 2);
        lua_pop(in, 1);
    };
    if (!runtime.Protect(point, table)) {
        return false;
    }
    if (file->type == nullptr) {
        file->metatable = Anchor(runtime, metatable);
        MakeScriptType(file, static_cast<int>(order));
    }
    for (int phase = 0; phase < static_cast<int>(PhaseCount); ++phase) {
        file->updates[phase] =
            lua_isnil(L, mark.First() + phase) ? Anchor() : Anchor::Of(runtime, mark.First() + phase);
    }
    file->type->runWhenPaused = lua_toboolean(L, mark.First() + 5) != 0;
    file->defaults = std::move(defaults);
    if (lua_toboolean(L, mark.First() + 6) != 0 && !std::exchange(file->warnedOfParallel, true)) {
        Warn({file->name, " sets RunInParallel, but a Lua script cannot run in parallel, since a Lua state serves one ",
              "thread. It runs as usual. Remove the setting, or write the script in C++."});
    }
    return true;
}

} // namespace troupe::detail::lua
