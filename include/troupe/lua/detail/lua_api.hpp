#pragma once

// A game that has included Lua's headers already has chosen their linkage. Define TROUPE_LUA_CXX_LINKAGE for a Lua
// that was compiled as C++ with its names mangled.
#if defined(LUA_VERSION_NUM) || defined(TROUPE_LUA_CXX_LINKAGE)
#include <lua.h>
#else
extern "C" {
#include <lua.h>
}
#endif

#ifdef TROUPE_LUA_CXX_LINKAGE
#include <lauxlib.h>
#include <lualib.h>
#else
extern "C" {
#include <lauxlib.h>
#include <lualib.h>
}
#endif

static_assert(LUA_VERSION_NUM >= 504 && sizeof(lua_Integer) == 8,
              "troupe: it needs Lua 5.4 or later, with 64-bit integers.");
