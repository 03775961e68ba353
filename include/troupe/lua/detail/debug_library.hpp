#pragma once

#include "../../core/detail/lesser_greater.hpp"
#include "lua_api.hpp"
#include "shared_hook.hpp"
#include "vm.hpp"

#include <initializer_list>

// Gives trusted scripts a `debug` whose hooks share their thread with the limits. Everything here raises.
namespace troupe::detail::lua {

/// `debug.sethook` or `debug.gethook`. Its upvalues are the game's library and the function's name.
template <bool Reads>
int CallHookFunction(lua_State* L) {
    lua_State* const thread = lua_isthread(L, 1) ? lua_tothread(L, 1) : L;
    const int arguments = lua_gettop(L);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_gettable(L, lua_upvalueindex(1));
    for (int i = 1; i <= Lesser(arguments, 4); ++i) { // the originals keep the thread alive
        lua_pushvalue(L, i);
    }
    Vm* const vm = Vm::Of(L);
    if (Reads && vm != nullptr && vm->IsRunning()) {
        vm->hook.Apparent(thread).SetOn(thread);
    }
    lua_call(L, Lesser(arguments, 4), LUA_MULTRET);
    if (vm != nullptr) {
        vm->Charge(1); // Lua's count has begun again
        vm->hook.Reclaim(L, thread);
    }
    return lua_gettop(L) - arguments;
}

inline int NextInLibrary(lua_State* L) {
    lua_settop(L, 2);
    return lua_next(L, lua_upvalueindex(1)) != 0 ? 2 : 0;
}

inline int PairsOfLibrary(lua_State* L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    return lua_pushcclosure(L, &NextInLibrary, 1), 1;
}

/// The game's own library is not changed.
inline void ShareDebugLibrary(lua_State* L, int globalsSlot) {
    Vm::Push(L, globalsSlot);
    const int globals = lua_gettop(L);
    lua_pushliteral(L, "debug");
    lua_pushglobaltable(L);
    lua_pushvalue(L, -2);
    if (lua_rawget(L, -2) == LUA_TTABLE) {
        lua_remove(L, -2);
        const int library = lua_gettop(L);
        lua_newtable(L);
        for (const luaL_Reg each :
             {luaL_Reg{"sethook", &CallHookFunction<false>}, {"gethook", &CallHookFunction<true>}}) {
            lua_pushvalue(L, library);
            lua_pushstring(L, each.name);
            lua_pushcclosure(L, each.func, 2);
            lua_setfield(L, -2, each.name);
        }
        lua_newtable(L);
        for (const char* key : {"__index", "__newindex"}) {
            lua_pushvalue(L, library);
            lua_setfield(L, -2, key);
        }
        lua_pushvalue(L, library);
        lua_pushcclosure(L, &PairsOfLibrary, 1);
        lua_setfield(L, -2, "__pairs");
        lua_setmetatable(L, -2);
        lua_remove(L, library);
        lua_rawset(L, globals);
    }
    lua_settop(L, globals - 1);
}

} // namespace troupe::detail::lua
