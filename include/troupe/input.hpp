#pragma once

#include "core.hpp"
#include "input/action_map.hpp"
#include "input/gamepad.hpp"
#include "input/input.hpp"
#include "input/input_button.hpp"
#include "input/input_source.hpp"
#include "input/input_state.hpp"
#include "input/key.hpp"
#include "input/key_names.hpp"
#include "input/scripted_input.hpp"
