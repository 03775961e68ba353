#pragma once

#include "../lua_definitions.hpp"

#include "lua_api.hpp"

#ifndef TROUPE_DETAIL_LUA_REFUSED

#include "definitions_writer.hpp"

#include <string>

namespace troupe {

TROUPE_DETAIL_ONCE std::string MakeLuaDefinitions(const LuaHost& host) {
    return detail::lua::DefinitionsWriter(detail::lua::RuntimeOf(host)).Write();
}

} // namespace troupe

#endif
