#pragma once

#include "../lua_definitions.hpp"

#include "definitions_writer.hpp"

#include <string>

namespace troupe {

TROUPE_DETAIL_ONCE std::string MakeLuaDefinitions(const LuaHost& host) {
    return detail::lua::DefinitionsWriter(detail::lua::RuntimeOf(host)).Write();
}

} // namespace troupe
