#pragma once

#include "glfw/glfw_input.hpp"
#include "glfw/glfw_mapping.hpp"
#include "input.hpp"
