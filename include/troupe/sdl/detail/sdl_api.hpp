#pragma once

// SDL2 and SDL3 cannot meet in one file. Use the one that the game has included; else the one that the CMake target
// names; else whichever can be found.
#if defined(SDL_MAJOR_VERSION) ? SDL_MAJOR_VERSION == 3                                                                \
: defined(TROUPE_SDL_VERSION)  ? TROUPE_SDL_VERSION == 3                                                               \
                               : __has_include(<SDL3/SDL.h>)
#include <SDL3/SDL.h>
#elif __has_include(<SDL2/SDL.h>) && !__has_include(<SDL.h>)
#include <SDL2/SDL.h>
#else
#include <SDL.h>
#endif
