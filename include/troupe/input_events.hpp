#pragma once

/// @file
/// Input as events: see `PublishInputEvents`. <troupe/troupe.hpp> leaves this out, since many games have a `KeyEvent`
/// of their own.

#include "events.hpp"
#include "input.hpp"
#include "scene/input_events.hpp"
