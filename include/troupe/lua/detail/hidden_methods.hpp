#pragma once

#include "runtime.hpp"

// A property that is nil must read as nil, even if every script has a method of that name from troupe.
namespace troupe::detail::lua {

/// An `__index` whose upvalues are the class, and the hidden methods by name. Raises.
inline int IndexPastHidden(lua_State* L) {
    lua_pushvalue(L, 2);
    lua_gettable(L, lua_upvalueindex(1));
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(2));
    const bool hidden = lua_rawequal(L, -1, -2) != 0;
    lua_pop(L, 1);
    return hidden ? 0 : 1;
}

/// Replaces the class on top with the `__index` for its scripts. That is the class, unless a method must be hidden.
/// Raises.
inline void HideMethods(lua_State* L, const Runtime& runtime, const DataValue& properties) {
    lua_newtable(L);
    Vm::Push(L, runtime.scriptBase.slot);
    bool any = false;
    for (const DataMember& property : properties.AsObject()) {
        PushText(L, property.key);
        lua_pushvalue(L, -1);
        any = lua_rawget(L, -3) != LUA_TNIL || any;
        lua_rawset(L, -4);
    }
    lua_pop(L, any ? 1 : 2);
    if (any) {
        lua_pushcclosure(L, &IndexPastHidden, 2);
    }
}

/// Returns whether the `__index` on top is a table, after putting the class in place of what `HideMethods` made.
inline bool IndexToTable(lua_State* L) noexcept {
    if (lua_tocfunction(L, -1) == &IndexPastHidden) {
        lua_getupvalue(L, -1, 1);
        lua_replace(L, -2);
    }
    return lua_istable(L, -1);
}

} // namespace troupe::detail::lua
