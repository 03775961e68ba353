#pragma once

/// @file
/// Gives the editor JSON files. It needs both the `imgui` and the `json` target.

#include "imgui/scene_editor.hpp"
#include "json.hpp"

#include <filesystem>
#include <utility>
#include <vector>

namespace troupe {

/// Returns the options with their four functions that load and save set to use JSON files. A prefab or a Lua script
/// that is missing or broken does not keep a level from opening. The catalog must outlive the editor.
///
/// ```cpp
/// SceneEditor editor(catalog, UseJsonFiles(catalog, {.levelFolder = "levels", .prefabFolder = "prefabs"}));
/// ```
[[nodiscard]] inline SceneEditorOptions UseJsonFiles(const TypeCatalog& catalog, SceneEditorOptions options = {}) {
    using Path = std::filesystem::path;
    const auto warningsOf = [](auto report) -> Result<std::vector<DataError>> {
        if (!report) {
            return report.Error();
        }
        return std::move(report.Value().warnings);
    };
    options.load = [&catalog, warningsOf](Scene& scene, const Path& path) {
        return warningsOf(LoadScene(scene, catalog, path, {.placeholders = true}));
    };
    options.save = [&catalog, warningsOf](Scene& scene, const Path& path) {
        return warningsOf(SaveScene(scene, catalog, path));
    };
    options.loadPrefab = [&catalog](const Path& path) { return LoadPrefab(catalog, path, {.placeholders = true}); };
    options.savePrefab = [&catalog, warningsOf](Entity root, const Path& path) {
        return warningsOf(edit_tools::SaveAsPrefab(root, catalog, path));
    };
    return options;
}

} // namespace troupe
