#pragma once

/// @file
/// The keyboard, the mouse and pads: `Input`, `ActionMap` and input sources. `<troupe/troupe.hpp>` includes this
/// header.

#include "core.hpp"
#include "input/action_map.hpp"
#include "input/action_name.hpp"
#include "input/gamepad.hpp"
#include "input/input.hpp"
#include "input/input_binding.hpp"
#include "input/input_button.hpp"
#include "input/input_source.hpp"
#include "input/input_state.hpp"
#include "input/key.hpp"
#include "input/key_names.hpp"
#include "input/scripted_input.hpp"
