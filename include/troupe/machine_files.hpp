#pragma once

/// @file
/// State machines as JSON files. It needs nlohmann/json, which the `troupe::json` target links. It is apart from
/// `<troupe/json.hpp>`, so that a game with no state machines does not compile them.

#include "json/machine_file.hpp"
