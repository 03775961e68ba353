/// @file
/// Lets files, Lua and the editor use the physics types. Include `<troupe/box2d.hpp>`.
#pragma once

#include "../core/config.hpp"

namespace troupe {

class TypeCatalog;

/// Describes the physics types in a catalog, each by its C++ name, so that they are saved, copied and edited.
/// They are the three components, the two events, `PhysicsVector`, `BodyType` and `RayHit`. The catalog then refuses a
/// component whose values are out of range.
void DescribePhysics(TypeCatalog& catalog);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/describe_physics.ipp"
#endif
