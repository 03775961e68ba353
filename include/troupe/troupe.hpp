#pragma once

#include "core.hpp"
#include "ecs.hpp"
#include "events.hpp"
#include "input.hpp"
#include "scene.hpp"
