#pragma once

// Apart from <troupe/troupe.hpp>, since many games have a KeyEvent of their own.

#include "events.hpp"
#include "input.hpp"
#include "scene/input_events.hpp"
