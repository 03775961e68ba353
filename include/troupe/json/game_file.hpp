#pragma once

/// @file
/// Saving and loading a game in mid-play. Include `<troupe/save_game.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../reflect/type_catalog.hpp"
#include "../scene/scene.hpp"
#include "load_options.hpp"
#include "scene_file.hpp"

#include <filesystem>
#include <string_view>

namespace troupe {

/// Writes a running game to a file, from which `LoadGame` plays on exactly: with the same ids, and the same order in
/// every loop. It changes nothing in the game. On any error, a full disk or a killed process, the old file stays whole.
///
/// ```cpp
/// if (Result<SaveReport> saved = SaveGame(scene, catalog, "slot1.json"); !saved) {
///     std::puts(saved.Error().ToString().c_str());
/// }
/// ```
///
/// The file has what a level would, with each prefab's instance in full. It also has time, state machines, queued
/// events, each `Scene::Participant`, and the timers and subscriptions that call scripts' described methods.
///
/// Errors are as for `SaveScene`. It is also an error, which names the thing and its owner, if something would be lost:
/// a coroutine, a timer or a script's listener that is a lambda, or a script, a queued event or any type with a
/// destructor that the catalog neither describes nor ignores. A trivially copyable component, link or resource that is
/// not described is left out with a warning. Misuse from a loop, hook, system or listener.
[[nodiscard]] Result<SaveReport> SaveGame(Scene& scene, const TypeCatalog& catalog, const std::filesystem::path& path);

/// Returns the text that `SaveGame` would write, and writes nothing. `path` names the text in errors.
[[nodiscard]] Result<SaveReport> GameToJson(Scene& scene, const TypeCatalog& catalog,
                                            const std::filesystem::path& path = {});

/// Replaces what a scene holds with a saved game. On any error it changes nothing, and the error gives the file, the
/// line and the cause. What this build does not know is reported, kept, and saved again.
///
/// As with `Snapshot::Restore`, no hook, observer or listener runs, for the old entities or the new. The methods that
/// `TypeBuilder::AfterLoad` names are called at the end, and then `Scene::RestoredEvent` is published. The entities
/// have the ids that they were saved with, so a handle from before may now name one of them. Systems, observers and the
/// game's own listeners stay. If a constructor throws, the scene is left empty. Misuse from a loop, hook, system or
/// listener.
[[nodiscard]] Result<LoadReport> LoadGame(Scene& scene, const TypeCatalog& catalog, const std::filesystem::path& path,
                                          const LoadOptions& options = {});

/// Does as `LoadGame`, with a text in place of a file. `path` names the text in errors.
[[nodiscard]] Result<LoadReport> GameFromJson(Scene& scene, const TypeCatalog& catalog, std::string_view json,
                                              const std::filesystem::path& path = {}, const LoadOptions& options = {});

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/game_file.ipp"
#endif
