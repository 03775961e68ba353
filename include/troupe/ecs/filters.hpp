#pragma once

#include "detail/component_type.hpp"

namespace troupe {

/// Keeps a loop to the entities that have all of these, without fetching them.
template <detail::Component... Ts>
struct With {};

/// Keeps a loop to the entities that have none of these.
template <detail::Component... Ts>
struct Without {};

/// Has a scene's loop visit disabled entities too.
struct IncludeDisabled {};

} // namespace troupe
