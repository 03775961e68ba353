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

#if LUA_VERSION_NUM < 504 || (defined(LUA_MAXINTEGER) && LUA_MAXINTEGER < 0x7FFFFFFFFFFFFFFF)
#define TROUPE_DETAIL_LUA_REFUSED
#if LUA_VERSION_NUM >= 504
#error "troupe: it needs Lua 5.4 or later with 64-bit integers, and found one that is built with 32-bit integers."
#elif LUA_VERSION_NUM == 503
#error "troupe: it needs Lua 5.4 or later, and found Lua 5.3."
#elif LUA_VERSION_NUM == 502
#error "troupe: it needs Lua 5.4 or later, and found Lua 5.2."
#elif LUA_VERSION_NUM == 501
#error "troupe: it needs Lua 5.4 or later, and found Lua 5.1 or LuaJIT."
#else
#error "troupe: it needs Lua 5.4 or later, and found a lua.h with no LUA_VERSION_NUM, as in Lua 5.0 or Luau."
#endif
struct lua_State;
#endif

#if defined(TROUPE_DETAIL_LUA_REFUSED) && !__has_include(<lauxlib.h>)
// A missing header would be a second error.
#elif defined(TROUPE_LUA_CXX_LINKAGE)
#include <lauxlib.h>
#include <lualib.h>
#else
extern "C" {
#include <lauxlib.h>
#include <lualib.h>
}
#endif
