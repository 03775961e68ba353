#pragma once

// What a large game may have in force by the time it includes troupe.

#ifdef _WIN32
#include <windows.h>
#endif

// libstdc++ cannot live with min and max, so it comes first. mingw-w64 leaves them out, and Microsoft does not.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif

#ifndef _WIN32
#include "windows_macros.hpp"
#elif !defined(min)
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif

#ifdef TROUPE_TEST_XLIB
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#endif

// Qt's keywords.
#define signals public
#define slots
#define emit
#define forever for (;;)
#define foreach(variable, container) for (variable : container) // NOLINT(bugprone-macro-parentheses)

// The game's own, which are nothing like troupe's.
struct Entity {
    int number = 0;
};

enum class Scene { Title, Level };

namespace Input {
constexpr int Pads = 2;
} // namespace Input
