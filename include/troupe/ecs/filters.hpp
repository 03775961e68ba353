/// @file
/// Filters that narrow a loop. Include `<troupe/ecs.hpp>`.
///
/// They go between the angle brackets of `Each` or `View`: `registry.Each<With<Sprite>, Without<Frozen>>(body)`.
#pragma once

#include "detail/component_type.hpp"

namespace troupe {

/// Keeps a loop to the entities that have all of these components, without fetching them.
template <detail::Component... Ts>
struct With {};

/// Keeps a loop to the entities that have none of these components.
template <detail::Component... Ts>
struct Without {};

/// Makes a scene's loop visit disabled entities too. A registry's loops always do.
struct IncludeDisabled {};

} // namespace troupe
