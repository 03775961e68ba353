#pragma once

/// @file
/// Stable ids, which name entities across saving and loading. Include `<troupe/reflect.hpp>`.

#include "../core/config.hpp"
#include "../scene.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// Returns a text that names the entity within its scene, and survives saving, loading and `CopyScene`. Misuse if the
/// entity is dead, or during a parallel loop.
///
/// An entity takes the id in its file. If it has none, or a living entity has that already, it gets twelve random
/// characters when it first needs an id. So logic that must replay should not depend on the text of such an id.
[[nodiscard]] std::string GetStableId(Entity entity);

/// Returns the living entity that has this stable id, or a null entity if there is none.
[[nodiscard]] Entity FindByStableId(const Scene& scene, std::string_view id);

/// Returns the entities that have no parent, in the order in which they are saved. A new root comes after those that an
/// earlier call returned. Misuse during a parallel loop.
[[nodiscard]] std::vector<Entity> GetRootEntities(Scene& scene);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/stable_id.ipp"
#endif
