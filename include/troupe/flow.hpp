#pragma once

#include "flow/coroutine.hpp"
#include "flow/machine_dot.hpp"
#include "flow/state_machine.hpp"
#include "flow/state_stack.hpp"
#include "flow/timer.hpp"
#include "named_events.hpp"
#include "scene.hpp"
