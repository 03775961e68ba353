/// @file
/// `MakeLuaDefinitions`, which tells an editor what scripts can use. Include `<troupe/lua.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "lua_host.hpp"

#include <string>

namespace troupe {

/// Returns the text of a definitions file for the Lua language server (LuaLS). Write it to a `.lua` file that the
/// editor sees. It has troupe's functions, the catalog's types as `game.Name`, and the named events that have been
/// declared so far. Functions from `LuaHost::Register` are not in it.
[[nodiscard]] std::string MakeLuaDefinitions(const LuaHost& host);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/lua_definitions.ipp"
#endif
