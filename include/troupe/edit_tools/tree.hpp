#pragma once

/// @file
/// The order of a scene's entities, as an editor lists them. Include `<troupe/edit_tools.hpp>`.

#include "../core/config.hpp"
#include "../scene.hpp"

#include <cstdint>
#include <span>

namespace troupe::edit_tools {

/// Returns a number that changes whenever an entity is made, destroyed, switched, reparented or put in another order.
/// So a list of a scene's entities can be kept until it does.
[[nodiscard]] std::uint64_t GetTreeVersion(Scene& scene) noexcept;

/// Makes some roots of one scene trade places, so that `GetRootEntities` and files have them in this order. Any that is
/// dead is passed over.
void OrderRoots(std::span<const Entity> roots);

} // namespace troupe::edit_tools

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/tree.ipp"
#endif
