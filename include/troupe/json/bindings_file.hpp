#pragma once

/// @file
/// Saving and loading an `ActionMap`'s bindings as JSON. Include `<troupe/json.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../input/action_map.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// Replaces the bindings of the actions that a file names, and leaves the others. Returns the warnings. On any error it
/// changes nothing.
///
/// An action that the map lacks is added, so that it is saved again. Each gives a warning, unless the map was empty.
Result<std::vector<DataError>> LoadBindings(ActionMap& map, const std::filesystem::path& path);

/// Does as `LoadBindings`, with a text in place of a file. `path` names the text in errors.
Result<std::vector<DataError>> BindingsFromJson(ActionMap& map, std::string_view json,
                                                const std::filesystem::path& path = {});

/// Writes every action and its bindings to a file. The folder must exist. On any error, the old file stays whole.
Result<> SaveBindings(const ActionMap& map, const std::filesystem::path& path);

/// Returns the text that `SaveBindings` would write. It is an error if there are more than 4,096 actions, or if a name
/// is not UTF-8.
Result<std::string> BindingsToJson(const ActionMap& map);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/bindings_file.ipp"
#endif
