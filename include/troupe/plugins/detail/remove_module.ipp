#pragma once

#include "../remove_module.hpp"

#include "module_removal.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE void ModuleId::RemoveFrom(Scene& scene, ModuleId caller) const {
    detail::ModuleRemoval(mark_, caller.mark_).From(scene);
}

TROUPE_DETAIL_ONCE void ModuleId::RemoveFrom(Registry& registry, ModuleId caller) const {
    detail::ModuleRemoval(mark_, caller.mark_).From(registry);
}

TROUPE_DETAIL_ONCE void ModuleId::RemoveFrom(EventChannel& events, ModuleId caller) const {
    detail::ModuleRemoval(mark_, caller.mark_).From(events);
}

} // namespace troupe
