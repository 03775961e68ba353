#pragma once

#include "runtime.hpp"

#include <cstddef>
#include <string_view>

// The scripts' globals, by names that may have dots.
namespace troupe::detail::lua {

/// Pushes the table that holds the last part of a name such as `Game.Audio.Play`, and that part. Raises.
inline void PushPath(lua_State* L, const Runtime& runtime, std::string_view path, bool create) {
    Vm::Push(L, runtime.globals.slot);
    for (std::size_t dot = path.find('.'); dot != path.npos; dot = path.find('.')) {
        PushText(L, path.substr(0, dot));
        lua_pushvalue(L, -1);
        if (lua_gettable(L, -3) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_newtable(L);
            if (create) {
                lua_pushvalue(L, -2);
                lua_pushvalue(L, -2);
                lua_settable(L, -5);
            }
        }
        lua_replace(L, -3);
        lua_pop(L, 1);
        path.remove_prefix(dot + 1);
    }
    PushText(L, path);
}

/// Pushes a global, or nil.
inline bool PushGlobal(Runtime& runtime, std::string_view path) {
    return runtime.Run([&](lua_State* L) { PushPath(L, runtime, path, false), lua_gettable(L, 1), lua_remove(L, 1); });
}

/// Sets a global to the value on top.
inline bool SetGlobal(Runtime& runtime, std::string_view path) {
    return runtime.Run(
        [&](lua_State* L) { PushPath(L, runtime, path, true), lua_pushvalue(L, 1), lua_settable(L, 2), lua_pop(L, 1); },
        -1);
}

} // namespace troupe::detail::lua
