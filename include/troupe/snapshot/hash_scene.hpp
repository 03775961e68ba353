#pragma once

/// @file
/// `HashScene`, which tells whether two games are the same. Include `<troupe/snapshot.hpp>`.

#include "../core/config.hpp"
#include "../reflect/type_catalog.hpp"
#include "../scene/scene.hpp"

#include <cstdint>

namespace troupe {

/// Returns a hash of a scene's described state, which is equal in two processes that have played the same game. It
/// changes nothing.
///
/// It covers the entities with their ids, names, relatives and switches; the fields that the catalog lists of their
/// components, scripts and links, of owned resources and of queued events; state machines; timers; the count of fixed
/// ticks, the fixed step, the time scale and pausing; and each `Scene::Participant`. It does not depend on addresses,
/// padding, stable ids, the order of loops, or the order in which types were described. It may differ between releases.
[[nodiscard]] std::uint64_t HashScene(const Scene& scene, const TypeCatalog& catalog);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/hash_scene.ipp"
#endif
