/// @file
/// Lets files, Lua and the editor use all of physics. Include `<troupe/physics.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "describe_physics.hpp"

namespace troupe {

/// Describes what `DescribePhysics` does, so call one or the other; and also the types of `<troupe/physics.hpp>`,
/// `PhysicsPose`, `RayFilter`, and the resource `Physics` with its methods. Each has its C++ name.
void DescribeAllPhysics(TypeCatalog& catalog);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/describe_all_physics.ipp"
#endif
