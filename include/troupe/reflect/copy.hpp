#pragma once

/// @file
/// Copying entities and whole scenes. Include `<troupe/reflect.hpp>`.

#include "../core/config.hpp"
#include "../scene.hpp"
#include "copy_report.hpp"
#include "type_catalog.hpp"

namespace troupe {

/// Copies an entity and its descendants into a scene, with their names, enabled switches, components and scripts. In
/// the entity's own scene, the copy is the last child of the same parent. Misuse if the entity is dead.
///
/// ```cpp
/// Entity twin = CopyEntity(entity, scene, catalog).roots[0];
/// ```
///
/// A field that refers to one of the copied entities refers to its copy. A field that refers to any other entity stays,
/// or in another scene becomes null. Members that are not fields are copied by the copy constructor, and not remapped.
///
/// Links from the copied entities are copied in their order, and lead to their targets' copies. A link to any other
/// entity keeps its target, or in another scene is left out.
///
/// The copies get new stable ids, and their scripts have not started. Timers, coroutines and subscriptions are not
/// copied. If a constructor or an observer throws, no copy remains.
CopyReport CopyEntity(Entity original, Scene& to, const TypeCatalog& catalog);

/// Adds a copy of every entity to another scene, as `CopyEntity` does. Each copy keeps its stable id, where that is
/// free. Described resources that have fields are copied too: one that the other scene has already takes those fields.
/// Systems, other resources, listeners and settings are not copied. Misuse if the two scenes are the same.
///
/// `from` is not const only because its entities are given stable ids.
CopyReport CopyScene(Scene& from, Scene& to, const TypeCatalog& catalog);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/copy.ipp"
#endif
