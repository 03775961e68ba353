#pragma once

// Each of these is empty unless the game has its version of Box2D.
#include "v2_world.hpp"
#include "v3_world.hpp"
