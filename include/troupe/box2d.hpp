/// @file
/// Physics for a scene's entities, simulated by Box2D 3.1 or 2.4. Start with `AddPhysics`. Units are metres, kilograms,
/// seconds and radians. `<troupe/physics.hpp>` has all this, and more colliders and joints.
#pragma once

#include "box2d/collision_events.hpp"
#include "box2d/components.hpp"
#include "box2d/describe_physics.hpp"
#include "box2d/detail/collision_hooks.hpp"
#include "box2d/physics.hpp"
#include "box2d/physics_options.hpp"
#include "box2d/ray.hpp"
