#pragma once

#include "self_metatable.hpp"
#include "stack.hpp"

// Finding the constructor of a class from one of Lua's class libraries. Everything here raises.
namespace troupe::detail::lua {

/// Null for any other table, whose `new` or `init` may be anything. The index is absolute.
inline const char* ConstructorName(lua_State* L, int theClass) {
    const int top = lua_gettop(L);
    const auto has = [&](const char* method) { return lua_getfield(L, theClass, method) == LUA_TFUNCTION; };
    const char* name = nullptr;
    if (PushRawField(L, theClass, InstanceMembers) == LUA_TTABLE) {
        name = "initialize"; // middleclass
    } else if (PushRawField(L, theClass, "__index") != LUA_TNIL &&
               luaL_getmetafield(L, theClass, "__call") != LUA_TNIL) {
        name = has("extend") && has("is") ? "new" : "init"; // classic; hump.class
    }
    name = name != nullptr && has(name) ? name : nullptr;
    lua_settop(L, top);
    return name;
}

/// Whether the constructor has a parameter beside `self`. One that takes `...` is taken to pass those to its base's.
inline bool NeedsArguments(lua_State* L, int theClass, const char* constructor) {
    const int top = lua_gettop(L);
    bool needs = false;
    lua_pushvalue(L, theClass);
    for (int depth = 0; depth < 100 && lua_istable(L, -1) && lua_getfield(L, -1, constructor) == LUA_TFUNCTION;
         ++depth) {
        lua_Debug function;
        lua_getinfo(L, ">u", &function);
        needs = function.nparams > 1;
        if (needs || function.isvararg == 0) {
            break;
        }
        PushRawField(L, top + 1, "super");
        lua_replace(L, top + 1);
    }
    lua_settop(L, top);
    return needs;
}

} // namespace troupe::detail::lua
