#pragma once

/// @file
/// Copying entities as an editor does. Include `<troupe/edit_tools.hpp>`.

#include "../core/config.hpp"
#include "../reflect/copy.hpp"
#include "../reflect/type_catalog.hpp"
#include "../scene.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace troupe::detail {
class CutRecord;
}

namespace troupe::edit_tools {

/// Returns the living entities, each once and in their order, without those that have an ancestor among them.
[[nodiscard]] std::vector<Entity> ListTopmost(std::span<const Entity> entities);

/// Returns the living entities and all that would die with them, each once: their descendants, and the sources of links
/// whose kind has `DiesWithTarget`.
[[nodiscard]] std::vector<Entity> ListDoomed(std::span<const Entity> entities);

/// Copies entities of one scene with their descendants, as `CopyEntity` does one in its own scene. References and links
/// between them lead to the copies. A type that cannot be copied is made from its fields, as a file would make it.
CopyReport Duplicate(std::span<const Entity> entities, const TypeCatalog& catalog);

/// Works as `CopyScene` does, but a type that cannot be copied is made from its fields.
CopyReport CopyLevel(Scene& from, Scene& to, const TypeCatalog& catalog);

/// Empties `to` of its entities and its level's resources, and then works as `CopyLevel` does. A copy takes the id of
/// the entity that had its stable id, so handles to that stay good. Use it within a `SceneChange` that watches
/// everything.
CopyReport RemakeLevel(Scene& from, Scene& to, const TypeCatalog& catalog);

/// Entities that have been copied, and can be pasted into any scene, any number of times.
class Clipboard {
public:
    /// Makes an empty clipboard. The catalog must outlive it.
    explicit Clipboard(const TypeCatalog& catalog) noexcept : catalog_(catalog) {}

    /// Replaces what it holds with copies of entities of one scene, made as `Duplicate` makes them. The report has no
    /// roots. With no living entity, it does nothing.
    CopyReport Copy(std::span<const Entity> entities);

    /// Works as `Copy` does, for entities that a `SceneChange` is about to destroy, so that a paste may bring them
    /// back.
    CopyReport Cut(std::span<const Entity> entities);

    /// Adds copies of what it holds to a scene. A parent, a reference or a link that led to an entity which was not
    /// copied leads to the scene's entity with that stable id, if there is one.
    CopyReport Paste(Scene& scene) const;

    /// Returns whether a paste would bring back what was cut from this scene, which needs it all to be dead. Then the
    /// copies get its ids, so references to it are good again, and the links to it return. A link of a kind with
    /// `OneTarget` does not, if its source has found another.
    [[nodiscard]] bool WouldBringBack(Scene& scene) const;

    /// Returns whether there is nothing to paste.
    [[nodiscard]] bool IsEmpty() const noexcept { return roots_.empty(); }

private:
    const TypeCatalog& catalog_;
    std::unique_ptr<Scene> scene_;
    std::vector<EntityId> roots_;
    std::shared_ptr<const detail::CutRecord> cut_;  ///< Null after a copy.
    std::map<std::uint64_t, std::string> standIns_; ///< Empty entities of `scene_`, with the ids that they stand for.
};

} // namespace troupe::edit_tools

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/copies.ipp"
#endif
