/// @file
/// Timers, coroutines, state machines and the state stack, with the scene and the named events that they build on.
#pragma once

#include "flow/coroutine.hpp"
#include "flow/machine_dot.hpp"
#include "flow/state_machine.hpp"
#include "flow/state_stack.hpp"
#include "flow/timer.hpp"
#include "named_events.hpp"
#include "scene.hpp"
