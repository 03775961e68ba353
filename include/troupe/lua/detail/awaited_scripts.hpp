#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../reflect/detail/origin_components.hpp"
#include "../../reflect/detail/prefab_origins.hpp"
#include "instances.hpp"
#include "kept_scripts.hpp"
#include "runtime.hpp"
#include "source_files.hpp"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

// Giving entities the scripts whose files were missing when they were loaded.
namespace troupe::detail::lua {

/// The entities of a scene that wait for a script. Their settings become what saving and loading would make them.
inline Buffer<EntityId> PrepareAwaiting(Scene& scene, const std::string& name) {
    World& world = WorldOf(scene.GetRegistry());
    const PrefabOrigins origins(scene);
    Buffer<EntityId> awaiting(globalHeap);
    for (RuntimeQuery query(world, world.pools.Assure(componentTypeOf<KeptParts>)); query.Next();) {
        for (Part& part : static_cast<KeptParts*>(query.Address())->parts) {
            if (part.name == name && IsAwaitedScript(part)) {
                Settings settings = SettingsOf(part);
                origins.Conform(query.Id(), name, settings, DataValue());
                StoreSettings(part, std::move(settings));
                awaiting.Push(query.Id());
            }
        }
    }
    return awaiting;
}

inline void Supply(Runtime& runtime, const std::string& name) {
    Buffer<const Scene*> scenes(globalHeap);
    for (const auto& [scene, link] : runtime.scenes) {
        scenes.Push(scene);
    }
    for (const Scene* key : scenes) {
        if (!runtime.scenes.contains(key)) { // a hook has destroyed it
            continue;
        }
        Scene& scene = *runtime.scenes[key].cell->scene;
        for (const EntityId id : PrepareAwaiting(scene, name)) {
            if (runtime.scenes.contains(key) && scene.GetRegistry().IsAlive(id) &&
                FindInstance(runtime, scene.GetEntity(id), name) == nullptr) {
                Provider(runtime).PutSettings(scene.GetEntity(id), name, {});
            }
        }
    }
}

/// Supplies each awaited script that now exists, and returns how many of them are new to the host. One that is broken
/// is tried again only when some file `hasChanged`.
inline std::size_t SupplyAwaited(Runtime& runtime, bool hasChanged) {
    std::vector<std::string> names;
    for (const auto& [name, tried] : runtime.awaited) {
        if ((hasChanged || !IsStillBroken(tried)) && runtime.loadingFile == nullptr && Exists(runtime, name)) {
            names.push_back(name);
        }
    }
    std::size_t found = 0;
    for (const std::string& name : names) {
        const bool isNew = !runtime.files.contains(name);
        runtime.awaited.erase(name);
        if (FindSound(runtime, name) != nullptr) {
            Supply(runtime, name);
            found += isNew ? 1U : 0U;
        }
    }
    return found;
}

} // namespace troupe::detail::lua
