/// @file
/// `ModuleId` and `RemoveModule`, for unloading a plug-in. Include `<troupe/plugins.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/detail/type_info.hpp"
#include "../scene.hpp"

namespace troupe {

/// Names a shared library, or the program, for as long as it is loaded. `ModuleId{}` is null.
///
/// A plug-in returns `ModuleId::Here()` to its host, which gives that to `RemoveModule` before unloading it.
class ModuleId {
public:
    /// Returns the module that makes this call.
    [[nodiscard]] TROUPE_DETAIL_INLINE static ModuleId Here() noexcept {
        ModuleId id;
        id.mark_ = &detail::thisModule;
        return id;
    }

    /// Returns whether both name the same module.
    friend bool operator==(ModuleId, ModuleId) noexcept = default;

private:
    friend void RemoveModule(Scene& scene, ModuleId module);
    friend void RemoveModule(Registry& registry, ModuleId module);
    friend void RemoveModule(EventChannel& events, ModuleId module);

    // These may be compiled into another library than their caller's, so they are told who that is.
    void RemoveFrom(Scene& scene, ModuleId caller) const;
    void RemoveFrom(Registry& registry, ModuleId caller) const;
    void RemoveFrom(EventChannel& events, ModuleId caller) const;

    const void* mark_ = nullptr;
};

/// Ends all that a plug-in has put in a scene, so that the plug-in can be unloaded. The host calls it between frames.
///
/// It ends the state machines whose graphs the plug-in built, and its scripts; then its components; then its systems,
/// profiler, observers, listeners, timers, coroutines and queued events; and last its resources. `OnDestroy`, stop
/// actions and remove observers run. Entities stay. So does a type that another module uses too, with all its values.
/// The scene's snapshots become empty.
///
/// troupe cannot see inside your values, so let go of any `std::function`, `StateGraph` or the like that holds the
/// plug-in's code.
///
/// Misuse if `module` is null, is the caller, or made the scene; from inside a loop, hook, system or listener; or if
/// hooks and destructors keep adding the plug-in's types again.
inline void RemoveModule(Scene& scene, ModuleId module) {
    module.RemoveFrom(scene, ModuleId::Here());
}

/// Ends a plug-in's components, observers and resources in a registry. If the registry is a scene's, this removes the
/// plug-in from that whole scene. It is misuse in the same cases as for a scene.
inline void RemoveModule(Registry& registry, ModuleId module) {
    module.RemoveFrom(registry, ModuleId::Here());
}

/// Ends a plug-in's listeners and queued events in a channel. If the channel is a scene's, this removes the plug-in
/// from that whole scene. It is misuse in the same cases as for a scene.
inline void RemoveModule(EventChannel& events, ModuleId module) {
    module.RemoveFrom(events, ModuleId::Here());
}

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/remove_module.ipp"
#endif
