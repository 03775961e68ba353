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

// 3.3 brought pads.
#if GLFW_VERSION_MAJOR * 100 + GLFW_VERSION_MINOR < 303
#define TROUPE_DETAIL_GLFW_REFUSED
#if GLFW_VERSION_MAJOR == 3 && GLFW_VERSION_MINOR == 2
#error "troupe: it needs GLFW 3.3 or later, and found GLFW 3.2."
#elif GLFW_VERSION_MAJOR == 3 && GLFW_VERSION_MINOR == 1
#error "troupe: it needs GLFW 3.3 or later, and found GLFW 3.1."
#else
#error "troupe: it needs GLFW 3.3 or later, and found GLFW 3.0 or earlier."
#endif

#include "../../input/detail/refused_source.hpp"
#include "../../input/key.hpp"

#include <optional>

namespace troupe {
using GlfwInput = detail::RefusedSource;
Key KeyFromGlfw(int key) noexcept;
std::optional<MouseButton> MouseButtonFromGlfw(int button) noexcept;
} // namespace troupe
#endif
