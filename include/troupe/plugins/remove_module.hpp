#pragma once

#include "../core/config.hpp"
#include "../core/detail/type_info.hpp"
#include "../scene.hpp"
#include "detail/module_removal.hpp"

namespace troupe {

/// Names a shared library, or the program, for as long as it is loaded. `ModuleId{}` is null.
class ModuleId {
public:
    /// The module that makes this call.
    [[nodiscard]] TROUPE_DETAIL_INLINE static ModuleId Here() noexcept {
        ModuleId id;
        id.mark_ = &detail::thisModule;
        return id;
    }

    friend bool operator==(ModuleId, ModuleId) noexcept = default;

private:
    friend void RemoveModule(Scene& scene, ModuleId module);
    friend void RemoveModule(Registry& registry, ModuleId module);
    friend void RemoveModule(EventChannel& events, ModuleId module);

    const void* mark_ = nullptr;
};

/// Ends all that a plug-in has put here, so that it can be unloaded: its scripts, components, listeners, observers,
/// systems, timers, machines and resources. A type that another module uses too stays, with its values.
inline void RemoveModule(Scene& scene, ModuleId module) {
    detail::ModuleRemoval(module.mark_).From(scene);
}

inline void RemoveModule(Registry& registry, ModuleId module) {
    detail::ModuleRemoval(module.mark_).From(registry);
}

inline void RemoveModule(EventChannel& events, ModuleId module) {
    detail::ModuleRemoval(module.mark_).From(events);
}

} // namespace troupe
