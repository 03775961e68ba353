#pragma once

/// @file
/// The type catalog, which names a game's types and their fields, with `DataValue`, stable ids, copying and prefabs.

#include "reflect/can_copy.hpp"
#include "reflect/copy.hpp"
#include "reflect/data_value.hpp"
#include "reflect/entity_origin.hpp"
#include "reflect/prefab.hpp"
#include "reflect/script_provider.hpp"
#include "reflect/stable_id.hpp"
#include "reflect/type_builder.hpp"
#include "reflect/type_catalog.hpp"
#include "reflect/type_description.hpp"
