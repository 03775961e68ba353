#pragma once

/// @file
/// Scenes, prefabs and action bindings as JSON files. It needs nlohmann/json, which the `troupe::json` target links.

#include "json/bindings_file.hpp"
#include "json/scene_file.hpp"
