#pragma once

#include "stack.hpp"

// What a value has and inherits, found without running any of a script's code.
namespace troupe::detail::lua {

/// A key in a metatable whose `__index` does not show where it looks. Its value lists those tables, in order.
inline char ancestorsKey = 0;

/// middleclass keeps the methods of a class, inherited ones too, under this key, in the metatable of its instances.
inline constexpr const char* InstanceMembers = "__instanceDict";

/// Whether a value is the middleclass class of a table, which holds that in its field `class`. The indices are
/// absolute.
inline bool IsClassOf(lua_State* L, int value, int table) noexcept {
    const StackMark mark(L);
    if (!lua_istable(L, value) || lua_checkstack(L, 4) == 0 || lua_getmetatable(L, table) == 0) {
        return false;
    }
    for (lua_pushnil(L); lua_next(L, value) != 0; lua_pop(L, 1)) {
        if (TextAt(L, -2) == InstanceMembers) {
            return lua_rawequal(L, -1, mark.First()) != 0;
        }
    }
    return false;
}

/// Calls `visit()` with each key and value on the stack. It stops, leaving those on top, when that returns true.
template <class Visit>
class MemberSearch {
public:
    MemberSearch(lua_State* L, Visit visit) noexcept : L_(L), visit_(visit) {}

    /// For the value on top, and then for what it inherits.
    bool All() {
        if (left_ == 0 || lua_checkstack(L_, 8) == 0) {
            return false;
        }
        --left_;
        const int holder = lua_gettop(L_);
        for (lua_pushnil(L_); lua_istable(L_, holder) && lua_next(L_, holder) != 0; lua_pop(L_, 1)) {
            if (visit_() || (lua_istable(L_, -1) && TextAt(L_, -2) == InstanceMembers && All())) {
                return true;
            }
        }
        lua_settop(L_, holder);
        return Inherited();
    }

    /// For only what the value on top inherits.
    bool Inherited() {
        const int holder = lua_gettop(L_);
        if (lua_getmetatable(L_, holder) != 0 && lua_rawgetp(L_, -1, &ancestorsKey) == LUA_TTABLE) {
            for (lua_Integer i = 1; lua_rawgeti(L_, holder + 2, i) != LUA_TNIL; ++i, lua_pop(L_, 1)) {
                if (All()) {
                    return true;
                }
            }
        } else if (luaL_getmetafield(L_, holder, "__index") == LUA_TTABLE && All()) {
            return true;
        }
        lua_settop(L_, holder);
        return false;
    }

private:
    lua_State* L_;
    Visit visit_;
    int left_ = 100; ///< Tables, since they may inherit in a circle.
};

} // namespace troupe::detail::lua
