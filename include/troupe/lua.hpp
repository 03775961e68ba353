#pragma once

#include "lua/lua_console.hpp"
#include "lua/lua_definitions.hpp"
#include "lua/lua_function.hpp"
#include "lua/lua_host.hpp"
#include "lua/lua_options.hpp"
