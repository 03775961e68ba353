#pragma once

// SDL2 and SDL3 cannot meet in one file. Use the one that the game has included; else the one that the CMake target
// names; else whichever can be found.
#if defined(SDL_MAJOR_VERSION) && SDL_MAJOR_VERSION == 1
// It is refused below, and no other may join it.
#elif defined(SDL_MAJOR_VERSION) ? SDL_MAJOR_VERSION == 3                                                              \
: defined(TROUPE_SDL_VERSION)    ? TROUPE_SDL_VERSION == 3                                                             \
                                 : __has_include(<SDL3/SDL.h>)
#include <SDL3/SDL.h>
#elif __has_include(<SDL2/SDL.h>) && !__has_include(<SDL.h>)
#include <SDL2/SDL.h>
#else
#include <SDL.h>
#endif

#ifdef SDL_MICRO_VERSION
#define TROUPE_DETAIL_SDL_PATCH SDL_MICRO_VERSION
#else
#define TROUPE_DETAIL_SDL_PATCH SDL_PATCHLEVEL
#endif

// 2.0.6 named the range of an axis, and 3.1.3 was the first with SDL3's lasting API.
#if !(SDL_MAJOR_VERSION == 2 && SDL_MINOR_VERSION * 1000 + TROUPE_DETAIL_SDL_PATCH >= 6) &&                            \
    !(SDL_MAJOR_VERSION == 3 && SDL_MINOR_VERSION * 1000 + TROUPE_DETAIL_SDL_PATCH >= 1003)
#define TROUPE_DETAIL_SDL_REFUSED
#define TROUPE_DETAIL_SDL_SPELL(first, second, third) #first "." #second "." #third
#define TROUPE_DETAIL_SDL_FOUND(first, second, third) TROUPE_DETAIL_SDL_SPELL(first, second, third)
// Unlike #error, this can spell the version out.
static_assert(false, "troupe: it needs SDL2 from 2.0.6 or SDL3 from 3.1.3, and found SDL " TROUPE_DETAIL_SDL_FOUND(
                         SDL_MAJOR_VERSION, SDL_MINOR_VERSION, TROUPE_DETAIL_SDL_PATCH) ".");

#include "../../input/detail/refused_source.hpp"
#include "../../input/key.hpp"

#include <optional>

namespace troupe {
using SdlInput = detail::RefusedSource;
Key KeyFromSdl(int scancode) noexcept;
std::optional<MouseButton> MouseButtonFromSdl(int button) noexcept;
} // namespace troupe
#endif
