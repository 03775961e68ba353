#pragma once

#include "call.hpp"
#include "handles.hpp"

// What the prelude needs to give Lua's table functions another form for components' lists.
namespace troupe::detail::lua {

inline int IsReference(Call& call) {
    return call.ReturnBool(HandleAt<Reference>(call.L, 1, call.runtime.referenceMeta) != nullptr);
}

/// For a reference to a list of entities, returns a dead one to stand for those that are null.
inline int FillerOf(Call& call) {
    const auto* const list = HandleAt<Reference>(call.L, 1, call.runtime.referenceMeta);
    if (list == nullptr || !IsList(*list->type) ||
        StoredType(*list->type->element).kind != TypeDescription::Kind::Entity) {
        return 0;
    }
    return call.Return([&](lua_State* L) { PushNewEntity(L, call.runtime, list->cell, {}); });
}

/// Its upvalues are the box, one of Lua's table functions, and what stands in for that on a reference. Raises.
inline int CallTableFunction(lua_State* L) {
    const Runtime* const runtime = RuntimeInUpvalue(L);
    if (runtime == nullptr || HandleAt<Reference>(L, 1, runtime->referenceMeta) == nullptr) {
        return lua_tocfunction(L, lua_upvalueindex(2))(L);
    }
    lua_pushvalue(L, lua_upvalueindex(3));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

/// Makes a `CallTableFunction` of its two arguments. It is not in Lua, since that would slow ordinary tables. Raises.
inline int ForLists(lua_State* L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    return lua_pushcclosure(L, &CallTableFunction, 3), 1;
}

} // namespace troupe::detail::lua
