#pragma once

/// @file
/// The order of a scene's entities, as an editor lists them. Include `<troupe/edit_tools.hpp>`.

#include "../core/config.hpp"
#include "../scene.hpp"

#include <cstdint>

namespace troupe::edit_tools {

/// Returns a number that changes whenever an entity is made, destroyed, switched, reparented or put in another order.
/// So a list of a scene's entities can be kept until it does.
[[nodiscard]] std::uint64_t GetTreeVersion(Scene& scene) noexcept;

/// Puts an entity just before one of its siblings, or last if `next` is null. Roots count as siblings, in the order
/// that `GetRootEntities` and files have. Misuse if either is dead, or if they have different parents.
void PlaceBefore(Entity entity, Entity next);

} // namespace troupe::edit_tools

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/tree.ipp"
#endif
