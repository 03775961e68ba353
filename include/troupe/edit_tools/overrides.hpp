#pragma once

/// @file
/// How an instance differs from its prefab. Include `<troupe/edit_tools.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../reflect/type_catalog.hpp"
#include "../scene.hpp"

#include <string>
#include <vector>

namespace troupe::edit_tools {

/// One way in which an entity differs from what its prefab makes.
struct Override {
    /// The component or script. It is empty for the entity's own `name` and `enabled`.
    std::string part;

    /// The field or property. It is empty if the whole part has been added or removed, or differs and has no fields.
    std::string field;

    /// For the root of an instance: the id, in the prefab, of an entity that the instance has deleted. Then `part` is
    /// empty, and `field` is that entity's name.
    std::string deleted{};

    /// Returns whether they name the same.
    friend bool operator==(const Override&, const Override&) = default;
};

/// Returns the root of the instance that an entity was made with, or null if there is none. Of instances within each
/// other, it is the outermost: that is the prefab which a level's file compares the entity with.
[[nodiscard]] Entity GetInstanceRoot(Entity entity);

/// Returns the living entities of the instance that has this root, parents first as the prefab has them. There are none
/// if `GetInstanceRoot` does not give it.
[[nodiscard]] std::vector<Entity> ListMembers(Entity root);

/// Returns whether an entity's instance is a placeholder, or has one within it.
[[nodiscard]] bool IsIncomplete(Entity entity);

/// Returns the ways in which an entity differs from its prefab. There are none if it has no prefab, or a placeholder.
[[nodiscard]] std::vector<Override> ListOverrides(Entity entity, const TypeCatalog& catalog);

/// Gives an entity its prefab's value again, or makes a deleted entity again. It is an error if there is no such
/// override, or if the type's `Check` refuses the result.
Result<> RevertOverride(Entity entity, const Override& which, const TypeCatalog& catalog);

/// Makes the same override in another instance of the prefab, which may be in another scene. To apply an override to
/// the prefab, save that instance over it. It is an error if there is no such override, if the other instance lacks the
/// entity, or if the value refers to an entity outside the instance.
Result<> CopyOverride(Entity entity, const Override& which, Entity otherRoot, const TypeCatalog& catalog);

} // namespace troupe::edit_tools

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/overrides.ipp"
#endif
