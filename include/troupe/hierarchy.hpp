#pragma once

/// @file
/// `FromParent`, with which a scene's loop hands values down the hierarchy.

#include "hierarchy/detail/descent_loop.hpp"
#include "hierarchy/from_parent.hpp"
#include "scene.hpp"
