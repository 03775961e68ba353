#pragma once

#include "ecs.hpp"
#include "events.hpp"
#include "input.hpp"
#include "scene/entity.hpp"
#include "scene/native_script_component.hpp"
#include "scene/scene.hpp"
#include "scene/scriptable_entity.hpp"
