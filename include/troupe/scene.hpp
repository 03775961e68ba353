#pragma once

/// @file
/// Scenes, entities and scripts, with the registry, the events and the input that they use. Start with `Scene`,
/// `Entity` and `ScriptableEntity`.

#include "ecs.hpp"
#include "events.hpp"
#include "input.hpp"
#include "scene/entity.hpp"
#include "scene/native_script_component.hpp"
#include "scene/scene.hpp"
#include "scene/scriptable_entity.hpp"
