#pragma once

/// @file
/// Entities, components and loops, with no scene or scripts. Start with `Registry` and `View`.

#include "core.hpp"
#include "ecs/command_buffer.hpp"
#include "ecs/detail/parallel_loop.hpp"
#include "ecs/registry.hpp"
#include "ecs/view.hpp"
