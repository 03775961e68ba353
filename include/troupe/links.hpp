#pragma once

/// @file
/// Links between entities. It brings in the code behind `Entity::Link`, `Entity::Unlink`, `Entity::TryGetLink`,
/// `Entity::GetTarget`, `Entity::EachTarget`, `Entity::EachSource` and `Scene::EachLink`.

#include "links/detail/typed_links.hpp"
#include "scene.hpp"
