#pragma once

#include "handles.hpp"
#include "members.hpp"
#include "runtime.hpp"
#include "values.hpp"

// A property is data, but its default may be an object, such as a vector. Then its value is of that class too.
namespace troupe::detail::lua {

/// Whether a table at an absolute index, which has been read as data, holds any that has a metatable.
inline bool HoldsObjects(lua_State* L, int table) noexcept {
    const StackMark mark(L);
    if (!IsDataTable(L, table) || lua_checkstack(L, 4) == 0) {
        return false;
    }
    for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1)) {
        if (IsDataTable(L, -1) && (lua_getmetatable(L, -1) != 0 || HoldsObjects(L, lua_gettop(L)))) {
            return true;
        }
    }
    return false;
}

/// Gives each table within a new value the metatable of the one at its place in a default. The indices are absolute.
/// Raises.
inline void CopyClasses(lua_State* L, int usual, int value) {
    if (!IsDataTable(L, usual) || !IsDataTable(L, value)) {
        return;
    }
    luaL_checkstack(L, 8, nullptr);
    const int top = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, usual) != 0; lua_settop(L, top + 1)) {
        lua_pushvalue(L, top + 1);
        if (TextAt(L, top + 1) == "class" && IsClassOf(L, top + 2, usual)) {
            lua_pushvalue(L, top + 2);
            lua_rawset(L, value);
        } else {
            lua_rawget(L, value);
            CopyClasses(L, top + 2, top + 3);
        }
    }
    if (lua_getmetatable(L, usual) != 0) {
        lua_setmetatable(L, value);
    }
}

/// Pushes the value of the property whose name is on top. Raises.
inline void PushProperty(lua_State* L, const SourceFile& file, const DataValue& value, SceneCell* cell) {
    PushData(L, *file.runtime, value, cell);
    if (file.classedDefaults) {
        const int pushed = lua_gettop(L);
        Vm::Push(L, file.classedDefaults.Slot());
        lua_pushvalue(L, pushed - 1);
        lua_rawget(L, -2);
        CopyClasses(L, lua_gettop(L), pushed);
        lua_settop(L, pushed);
    }
}

} // namespace troupe::detail::lua
