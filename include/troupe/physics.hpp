/// @file
/// All of physics: `<troupe/box2d.hpp>`, and the names of more colliders, joints, probes and outlines.
#pragma once

#include "box2d.hpp"
#include "box2d/describe_all_physics.hpp"
#include "box2d/joints.hpp"
#include "box2d/outline.hpp"
#include "box2d/probe.hpp"
#include "box2d/shapes.hpp"

namespace troupe {

/// The types that `<troupe/physics.hpp>` brings into `troupe`. They are kept apart, so that a game that includes only
/// `<troupe/box2d.hpp>` may have types of its own with these names.
namespace physics_types {}

using namespace physics_types;

} // namespace troupe
