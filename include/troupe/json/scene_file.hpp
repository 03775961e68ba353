#pragma once

/// @file
/// Saving and loading scenes and prefabs as JSON. Include `<troupe/json.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../reflect.hpp"
#include "load_options.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// What `LoadScene` or `SceneFromJson` made, and what it did not understand.
struct LoadReport {
    /// The new entities that have no parent, in their order.
    std::vector<Entity> roots;

    /// What the file holds that this build does not know, each once, and up to 100 in all. An unknown component,
    /// script, link, field or override is kept with its entity, and saved again.
    std::vector<DataError> warnings;
};

/// What `SaveScene`, `SavePrefab` or `SceneToJson` wrote, and what it left out.
struct SaveReport {
    /// The file's whole text, as UTF-8.
    std::string json;

    /// What could not be saved, each once: types that are not described, references and links that lead outside what
    /// was saved, and uses of prefabs that contain the file itself.
    std::vector<DataError> warnings;
};

/// Adds the entities in a file to a scene, beside those that it has, and sets the resources that it lists. On any error
/// it changes nothing, and the error gives the file, the line and the cause.
///
/// ```cpp
/// if (Result<LoadReport> loaded = LoadScene(scene, catalog, "levels/one.json"); !loaded) {
///     std::puts(loaded.Error().ToString().c_str());
/// }
/// ```
///
/// Scripts start as they do after `AddScript`, so `OnCreate` sees the whole file. If a constructor or an observer
/// throws, none of the new entities remains.
Result<LoadReport> LoadScene(Scene& scene, const TypeCatalog& catalog, const std::filesystem::path& path,
                             const LoadOptions& options = {});

/// Does as `LoadScene`, with a text in place of a file. `path` names the text in errors, and is what its prefabs' paths
/// are relative to.
Result<LoadReport> SceneFromJson(Scene& scene, const TypeCatalog& catalog, std::string_view json,
                                 const std::filesystem::path& path = {}, const LoadOptions& options = {});

/// Reads a scene file that has one root, and the prefabs that it uses, and returns a `Prefab` that makes its entities.
/// The catalog must outlive the prefab. Errors are as for `LoadScene`.
Result<Prefab> LoadPrefab(const TypeCatalog& catalog, const std::filesystem::path& path,
                          const LoadOptions& options = {});

/// Writes every entity to a file, with the components, scripts and resources that the catalog knows. The folder must
/// exist. On any error, a full disk or a killed process, the old file stays whole. Misuse during a parallel loop.
///
/// It is an error if the file is read-only, or if something could not be loaded again: text that is not UTF-8, an
/// enum's value with no name, a value that fails its `TypeBuilder::Check`, or anything over a limit. The scene is not
/// const only because its entities are given stable ids.
Result<SaveReport> SaveScene(Scene& scene, const TypeCatalog& catalog, const std::filesystem::path& path);

/// Returns the text that `SaveScene` would write to `path`, and writes nothing. `path` names the text in errors, and is
/// what its prefabs' paths are relative to. Misuse during a parallel loop.
Result<SaveReport> SceneToJson(Scene& scene, const TypeCatalog& catalog, const std::filesystem::path& path = {});

/// Does as `SaveScene`, for one entity and its descendants. A reference to any other entity is saved as null, with a
/// warning. Misuse if the entity is dead, or during a parallel loop.
///
/// An entity that is saved over a prefab that it came from becomes an instance of the new file. The prefabs that the
/// old file had inside it stay prefabs.
Result<SaveReport> SavePrefab(Entity root, const TypeCatalog& catalog, const std::filesystem::path& path);

namespace edit_tools {

/// Works as `SavePrefab` does, and then makes the entity an instance of the new file.
Result<SaveReport> SaveAsPrefab(Entity root, const TypeCatalog& catalog, const std::filesystem::path& path);

} // namespace edit_tools

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/scene_file.ipp"
#endif
