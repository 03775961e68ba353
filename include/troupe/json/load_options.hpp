#pragma once

/// @file
/// `LoadOptions`, for loading scenes and prefabs. Include `<troupe/json.hpp>`.

#include "../core/result.hpp"

#include <filesystem>
#include <functional>
#include <string>

namespace troupe {

/// Optional settings for `LoadScene`, `SceneFromJson` and `LoadPrefab`.
///
/// ```cpp
/// Result<LoadReport> loaded = LoadScene(scene, catalog, "levels/one.json", {.strict = true});
/// ```
struct LoadOptions {
    /// Makes each warning an error. Otherwise a type, field or override that this build does not know is kept and
    /// reported.
    bool strict = false;

    /// If set, gives each file's text in place of the disk, for assets that are packed. A prefab's path may lead
    /// anywhere, so also use this to confine files that you do not trust.
    std::function<Result<std::string>(const std::filesystem::path&)> readFile{};

    /// Is for editors. A prefab or a Lua script that is missing or broken gives a warning, and not an error. An
    /// instance of such a prefab is a placeholder, which saves what was loaded. The entity gets such a script once it
    /// is mended.
    bool placeholders = false;
};

} // namespace troupe
