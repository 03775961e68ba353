#pragma once

/// @file
/// `CopyReport`, which says what a copy made. Include `<troupe/reflect.hpp>`.

#include "../core/result.hpp"
#include "../scene.hpp"

#include <string>
#include <vector>

namespace troupe {

/// What `CopyEntity` or `CopyScene` made, and what it left out.
struct [[nodiscard]] CopyReport {
    /// The copies whose parents were not copied: for `CopyEntity`, the one copy of the entity that it was given.
    std::vector<Entity> roots;

    /// The names of the components, scripts and kinds of link that the copies lack, each once. These are the types that
    /// the catalog neither describes nor ignores, and those that cannot be copied: see `CanCopy`.
    std::vector<std::string> skipped;

    /// Why a provider's script is among those skipped, such as a Lua script with a function in a property. Each names
    /// the script as its file, the property as its place, and the first entity that has the fault.
    std::vector<DataError> warnings{};
};

} // namespace troupe
