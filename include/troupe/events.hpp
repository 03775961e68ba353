#pragma once

/// @file
/// Typed events: `EventChannel` and `Propagation`. `<troupe/troupe.hpp>` includes this header.

#include "core.hpp"
#include "events/event_channel.hpp"
#include "events/propagation.hpp"
