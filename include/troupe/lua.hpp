/// @file
/// Lua scripts on entities: `LuaHost`, with its options, its console and definitions for an editor. It also gives
/// `<troupe/reflect.hpp>`, named events and Lua's own headers.
#pragma once

#include "lua/lua_console.hpp"
#include "lua/lua_definitions.hpp"
#include "lua/lua_function.hpp"
#include "lua/lua_host.hpp"
#include "lua/lua_options.hpp"
