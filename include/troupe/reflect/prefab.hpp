#pragma once

/// @file
/// `Prefab`, a loaded entity that can be made many times. Include `<troupe/reflect.hpp>`, or `<troupe/json.hpp>` to
/// load one.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../scene.hpp"

#include <span>

namespace troupe {

class Prefab;

namespace detail {
struct LoadedPrefab;
Prefab MakePrefab(LoadedPrefab&& loaded);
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

    /// Returns a warning for each thing in the prefab's files that this build does not know.
    [[nodiscard]] std::span<const DataError> GetWarnings() const noexcept;

private:
    friend Prefab detail::MakePrefab(detail::LoadedPrefab&&);

    explicit Prefab(detail::LoadedPrefab* owned) noexcept;

    detail::LoadedPrefab* loaded_; ///< Owned, and never null.
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/prefab.ipp"
#endif
