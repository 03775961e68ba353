#pragma once

#include "input.hpp"
#include "sdl/sdl_input.hpp"
#include "sdl/sdl_mapping.hpp"
