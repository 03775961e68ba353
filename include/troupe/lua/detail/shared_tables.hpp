#pragma once

#include "entity_identity.hpp"
#include "members.hpp"
#include "runtime.hpp"
#include "self_metatable.hpp"

// The tables that a script's `self` may refer to, but that are never its data: classes, modules and globals.
namespace troupe::detail::lua {

/// For a table at an absolute index. Raises.
inline bool IsClass(lua_State* L, int table) {
    const int top = lua_gettop(L);
    const bool isClass = PushRawField(L, table, "__index") == LUA_TFUNCTION || lua_rawequal(L, -1, table) != 0 ||
                         PushRawField(L, table, InstanceMembers) == LUA_TTABLE ||
                         lua_rawgetp(L, table, &selfKey) != LUA_TNIL;
    lua_settop(L, top);
    return isClass;
}

/// Calls `visit()` with each table of globals on top. Trusted scripts have the state's behind their own.
template <class Visit>
void ForEachGlobalTable(lua_State* L, const Runtime& runtime, const Visit& visit) {
    Vm::Push(L, runtime.globals.slot);
    visit();
    lua_pop(L, 1);
    if (runtime.options.trusted) {
        lua_pushglobaltable(L);
        lua_istable(L, -1) ? visit() : void();
        lua_pop(L, 1);
    }
}

/// Calls `visit()` with each on top: the tables of globals, each table that is a global, and each that a file returned.
template <class Visit>
void ForEachModuleOrGlobal(lua_State* L, const Runtime& runtime, const Visit& visit) {
    ForEachGlobalTable(L, runtime, [&] {
        visit();
        for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
            lua_istable(L, -1) ? visit() : void();
        }
    });
    for (const auto& [name, file] : runtime.files) {
        Vm::Push(L, file->value.Slot());
        lua_istable(L, -1) ? visit() : void();
        lua_pop(L, 1);
    }
}

} // namespace troupe::detail::lua
