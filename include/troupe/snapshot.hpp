#pragma once

/// @file
/// Rewinding a running game: `Snapshot`, `HashScene`, `DesyncCheck` and `Scene::Participant`.

#include "snapshot/desync_check.hpp"
#include "snapshot/hash_scene.hpp"
#include "snapshot/participant.hpp"
#include "snapshot/snapshot.hpp"
