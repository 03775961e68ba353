#pragma once

/// @file
/// What is wrong with an entity, before it runs. Include `<troupe/edit_tools.hpp>`.

#include "../core/config.hpp"
#include "../reflect/type_catalog.hpp"
#include "../scene.hpp"

#include <string>
#include <vector>

namespace troupe::edit_tools {

/// Something that keeps an entity from working as its level says.
struct Fault {
    std::string text;    ///< What is wrong, as a sentence.
    std::string missing; ///< The described component that would mend it, if there is one.
};

/// Returns what is wrong with an entity: its prefab could not be loaded, it keeps a component or script that is unknown
/// or broken, or it lacks a component that an update hook of one of its C++ scripts takes by reference. In a scene that
/// has not run, so is a reference to a dead entity.
[[nodiscard]] std::vector<Fault> ListFaults(Entity entity, const TypeCatalog& catalog);

} // namespace troupe::edit_tools

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/faults.ipp"
#endif
