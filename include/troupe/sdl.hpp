#pragma once

/// @file
/// Input from a window of SDL2 or SDL3: `SdlInput`. This header uses whichever SDL the file has included already, and
/// otherwise that of the CMake target.

#include "input.hpp"
#include "sdl/sdl_input.hpp"
#include "sdl/sdl_mapping.hpp"
