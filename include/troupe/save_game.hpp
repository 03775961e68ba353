#pragma once

/// @file
/// Saved games, as JSON files. It needs nlohmann/json, which the `troupe::json` target links.

#include "flow/timer.hpp"
#include "snapshot/participant.hpp"
#include "json/game_file.hpp"
