#pragma once

/// @file
/// Input from a window of GLFW 3.3 or later: `GlfwInput`. This header does not include OpenGL's. If you rely on GLFW to
/// do so, include GLFW first.

#include "glfw/glfw_input.hpp"
#include "glfw/glfw_mapping.hpp"
#include "input.hpp"
