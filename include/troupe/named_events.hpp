#pragma once

/// @file
/// Events that data or Lua defines: `NamedEvents` and `NamedEvent`. This header is apart from `<troupe/events.hpp>`, so
/// that a game that has no use for them does not compile them.

#include "events.hpp"
#include "events/named_event.hpp"
#include "events/named_events.hpp"
