#pragma once

#include <troupe/troupe.hpp>

struct Shared {
    int value = 0;
};

/// Adds a `Shared` and a `Private` of the library's own to the entity, and reports the input it sees.
[[gnu::visibility("default")]] bool PlugIn(troupe::ModuleContext context, const troupe::Entity* entity);
