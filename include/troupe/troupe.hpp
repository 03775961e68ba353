#pragma once

/// @file
/// The registry, scenes and scripts, events and input: what most files of a game include. Timers, the type catalog
/// and the integrations have headers of their own.

#include "core.hpp"
#include "ecs.hpp"
#include "events.hpp"
#include "input.hpp"
#include "scene.hpp"
