#pragma once

#include "call.hpp"
#include "handles.hpp"

#include <span>
#include <string_view>

// Lua calls `__eq` only for two tables or two userdata. So that `self == entity` can hold, an entity is a table around
// its handle. In all else it passes for a userdata, so that code which copies or walks tables leaves it whole.
namespace troupe::detail::lua {

/// A key in the metatable of every script's `self`.
inline char selfKey = 0;

/// The entity that is there, or whose script's `self` is. Null for any other table, even one with an `entity`.
inline const EntityHandle* IdentityAt(const Call& call, int index) {
    if (const auto* const entity = HandleAt<EntityHandle>(call.L, index, call.runtime.entityMeta)) {
        return entity;
    }
    const StackMark mark(call.L);
    const bool isSelf = lua_getmetatable(call.L, index) != 0 && lua_rawgetp(call.L, -1, &selfKey) != LUA_TNIL;
    return isSelf ? call.EntityAt(index) : nullptr;
}

/// A dead entity may have more than one handle.
inline int IsSameEntity(Call& call) {
    const EntityHandle* const a = IdentityAt(call, 1);
    const EntityHandle* const b = IdentityAt(call, 2);
    return call.ReturnBool(a != nullptr && b != nullptr && a->cell == b->cell && a->id == b->id);
}

/// The `__eq` of a `self` whose class has one, which is its second upvalue. That is not asked about entities. Raises.
inline int CompareSelf(lua_State* L) {
    lua_settop(L, 2);
    if (IsEntityTable(L, 2)) {
        return Dispatch(L, &IsSameEntity);
    }
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_insert(L, 1);
    lua_call(L, 2, 1);
    return 1;
}

/// Whether the running `__index` was called by an `__eq`, as that of a vector is for `vector == entity`.
inline bool IsBeingCompared(lua_State* L) noexcept {
    lua_Debug caller;
    return lua_getstack(L, 1, &caller) != 0 && lua_getinfo(L, "n", &caller) != 0 && caller.name != nullptr &&
           std::string_view(caller.namewhat) == "metamethod" && std::string_view(caller.name).ends_with("eq");
}

/// Lua's `type`. Raises.
inline int TypeOf(lua_State* L) {
    const int type = lua_type(L, 1);
    luaL_argcheck(L, type != LUA_TNONE, 1, "value expected");
    const bool isEntity = type == LUA_TTABLE && lua_rawgetp(L, 1, &handleKey) == LUA_TUSERDATA;
    return lua_pushstring(L, lua_typename(L, isEntity ? LUA_TUSERDATA : type)), 1;
}

inline int RefuseFields(Call& call) {
    return call.Fail({"an entity has no fields. Keep data in a component, or in a script's self."});
}

inline std::span<const ApiFunction> EntityMetamethods() {
    static constexpr ApiFunction functions[] = {{"__eq", &Bound<IsSameEntity>},
                                                {"__newindex", &Bound<RefuseFields>},
                                                {"__len", &Bound<RefuseFields>},
                                                {"__pairs", &Bound<RefuseFields>}};
    return functions;
}

} // namespace troupe::detail::lua
