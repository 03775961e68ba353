#pragma once

/// @file
/// `Prefab`, a loaded entity that can be made many times. Include `<troupe/reflect.hpp>`, or `<troupe/json.hpp>` to
/// load one.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../scene.hpp"
#include "detail/instance_set_up.hpp"

#include <cstddef>
#include <span>
#include <type_traits>

namespace troupe {

class Prefab;

namespace detail {
struct Blueprint;
struct LoadedPrefab;
Prefab MakePrefab(LoadedPrefab&& loaded);
const Blueprint& BlueprintOf(const Prefab& prefab) noexcept;
} // namespace detail

/// An entity and its descendants, checked and ready to be made any number of times. `LoadPrefab` gives one. The catalog
/// that it was loaded with must outlive it.
///
/// ```cpp
/// if (Result<Prefab> guard = LoadPrefab(catalog, "npc/guard.json")) {
///     Entity root = guard.Value().Instantiate(scene);
/// }
/// ```
class Prefab {
public:
    /// Shares the other prefab's entities. Moving a prefab copies it too, so that none is ever empty.
    Prefab(const Prefab& other);
    /// Shares the other prefab's entities in place of its own. Instances that exist do not change.
    Prefab& operator=(const Prefab& other);
    /// Leaves the prefab's instances as they are.
    ~Prefab();

    /// Makes the entities in a scene, under `parent` if one is given, and returns the new root. It reads no file, and
    /// cannot fail on data. Misuse if the parent is dead or is in another scene, or if the catalog or the provider of
    /// one of the prefab's scripts has been destroyed.
    ///
    /// A saved scene holds only the prefab's path, and what differs from the prefab: see `UnpackPrefab`.
    Entity Instantiate(Scene& scene, Entity parent = {}) const;

    /// Makes `count` instances, one after another, and calls `setUp(root, index)` or `setUp(root)` for each. By then
    /// the instance is whole, and none of its scripts has started. Misuse is as for one instance.
    ///
    /// ```cpp
    /// bullet.Instantiate(scene, 36, [](Entity root, std::size_t i) { root.GetComponent<Aim>().degrees = 10 * i; });
    /// ```
    ///
    /// `setUp` may do whatever a script's hook may, such as destroy entities, instantiate prefabs, or assign or destroy
    /// this one. `Scene::Clear`, `Start` and `Stop` wait at least until this call ends, and running a frame is misuse.
    /// If `parent` is destroyed, no more instances are made. If anything throws, the instance that was being made or
    /// set up is destroyed, and those before it stay.
    template <class SetUp>
    void Instantiate(Scene& scene, std::size_t count, SetUp&& setUp, Entity parent = {}) const {
        auto withIndex = [&setUp](Entity root, [[maybe_unused]] std::size_t index) {
            if constexpr (std::is_invocable_v<SetUp&, Entity&, std::size_t&>) {
                setUp(root, index);
            } else {
                static_assert(std::is_invocable_v<SetUp&, Entity&>,
                              "troupe: the set-up must take (Entity root) or (Entity root, std::size_t index).");
                setUp(root);
            }
        };
        const auto call = [](void* callable, Entity root, std::size_t index) {
            (*static_cast<decltype(withIndex)*>(callable))(root, index);
        };
        Make(scene, parent, count, {call, &withIndex});
    }

    /// Returns a warning for each thing in the prefab's files that this build does not know.
    [[nodiscard]] std::span<const DataError> GetWarnings() const noexcept;

private:
    friend Prefab detail::MakePrefab(detail::LoadedPrefab&&);
    friend const detail::Blueprint& detail::BlueprintOf(const Prefab&) noexcept;

    explicit Prefab(detail::LoadedPrefab* owned) noexcept;

    /// Returns the root of the last instance.
    Entity Make(Scene& scene, Entity parent, std::size_t count, detail::InstanceSetUp setUp) const;

    detail::LoadedPrefab* loaded_; ///< Owned, and never null.
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/prefab.ipp"
#endif
