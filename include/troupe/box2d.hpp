#pragma once

#include "box2d/collision_hooks.hpp"
#include "box2d/describe_physics.hpp"
#include "box2d/physics.hpp"
