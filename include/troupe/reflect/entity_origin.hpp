#pragma once

/// @file
/// The link from an entity to the prefab that it was made from. Include `<troupe/reflect.hpp>`.

#include "../core/config.hpp"
#include "../scene.hpp"

#include <string>

namespace troupe {

/// Returns the absolute path, as UTF-8, of the prefab whose instance this entity is the root of. Returns an empty
/// string for any other entity.
[[nodiscard]] std::string GetPrefabPath(Entity entity);

/// Makes a prefab's instance into ordinary entities, which are saved in full and no longer follow the prefab. Returns
/// false if the entity is not the root of an instance.
bool UnpackPrefab(Entity entity);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/entity_origin.ipp"
#endif
