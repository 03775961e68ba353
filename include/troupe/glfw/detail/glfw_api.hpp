#pragma once

// GLFW pulls in OpenGL's header unless told not to. troupe needs none, and a game that wants it from GLFW includes
// GLFW first.
#ifdef GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#else
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#undef GLFW_INCLUDE_NONE
#endif

static_assert(GLFW_VERSION_MAJOR * 100 + GLFW_VERSION_MINOR >= 303, "troupe: GLFW 3.3 or later is needed.");
