#pragma once

#include "core.hpp"
#include "ecs/command_buffer.hpp"
#include "ecs/detail/parallel_loop.hpp"
#include "ecs/registry.hpp"
#include "ecs/view.hpp"
