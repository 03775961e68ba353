#pragma once

#include "../scene.hpp"

// What the layers above need of a scene, beyond its public members.
namespace troupe::detail {

inline const Heap& HeapOf(const Scene& scene) noexcept {
    return WorldOf(scene.GetRegistry()).heap;
}

inline SceneState& StateOf(const Scene& scene) noexcept {
    return *static_cast<SceneState*>(WorldOf(scene.GetRegistry()).Host());
}

/// The scene's T, made from `args` on first use.
template <class T, class... Args>
T& AssureResource(Scene& scene, Args&... args) {
    T* const known = scene.GetRegistry().TryGetResource<T>();
    return known != nullptr ? *known : scene.GetRegistry().EmplaceResource<T>(args...);
}

} // namespace troupe::detail
