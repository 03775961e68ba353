#pragma once

#include "../scene_file.hpp"

#include "../../reflect/detail/construction.hpp"
#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/loaded_prefab.hpp"
#include "blueprint_loader.hpp"
#include "json_document.hpp"
#include "prefab_relink.hpp"
#include "save_target.hpp"
#include "scene_writer.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {

enum class Saving { SceneAsText, Scene, Prefab, LinkedPrefab };

inline Result<SaveReport> SaveEntities(Scene& scene, std::span<const EntityId> roots, const TypeCatalog& catalog,
                                       const std::filesystem::path& path, Saving what) {
    const DeferScope keepParts = scene.GetRegistry().Defer();
    Findings findings;
    findings.file = DisplayPath(path);
    SaveTarget target(path);
    SceneWriter writer(scene, roots, catalog, &target, findings);
    DataValue document = writer.Write();
    if (what == Saving::SceneAsText || what == Saving::Scene) {
        writer.AddResources(document);
    }
    Result<std::string> text = ToJson(std::exchange(document, {}), 4, findings);
    if (!text) {
        return writer.WithEntityNamed(text.Error());
    }
    SaveReport report{std::move(text.Value()), std::move(findings.warnings)};
    if (what == Saving::SceneAsText) {
        return report;
    }
    std::optional<PrefabLink> link; // made first, so that an error leaves the old file
    if (what == Saving::LinkedPrefab || (roots.size() == 1 && ComesFrom(scene.GetEntity(roots.front()), target))) {
        Result<PrefabLink> made =
            LinkToWritten(scene.GetEntity(roots.front()), report.json, writer, IndexOf(catalog), target);
        if (!made) {
            return made.Error();
        }
        link = std::move(made.Value());
    }
    if (const Result<> stored = ReplaceFileDurably(path, report.json); !stored) {
        return stored.Error();
    }
    if (link) {
        Relink(scene, std::move(*link), target);
    }
    return report;
}

inline Result<SaveReport> SaveTree(Entity root, const TypeCatalog& catalog, const std::filesystem::path& path,
                                   Saving what) {
    const EntityId id = root;
    const World& world = WorldOf(root.GetScene().GetRegistry());
    world.checks.RequireAlive("SavePrefab", nullptr, id);
    world.gate.RequireThawed("SavePrefab");
    return SaveEntities(root.GetScene(), {&id, 1}, catalog, path, what);
}

} // namespace detail

TROUPE_DETAIL_ONCE Result<LoadReport> SceneFromJson(Scene& scene, const TypeCatalog& catalog, std::string_view json,
                                                    const std::filesystem::path& path, const LoadOptions& options) {
    detail::BlueprintLoader loader(catalog, options);
    const std::shared_ptr<detail::Blueprint> blueprint = loader.Load(json, path, false);
    if (blueprint != nullptr) {
        loader.findings.file = detail::DisplayPath(path);
        detail::CheckResourcesFor(scene, *blueprint, loader.findings);
    }
    if (loader.findings.error) {
        return *loader.findings.error;
    }
    LoadReport report{{}, std::move(loader.findings.warnings)};
    const std::vector<EntityId> made = detail::Build(scene, *blueprint);
    for (const std::uint32_t number : blueprint->order) {
        if (blueprint->records[number].parent == detail::Absent) {
            report.roots.push_back(scene.GetEntity(made[number]));
        }
    }
    return report;
}

TROUPE_DETAIL_ONCE Result<LoadReport> LoadScene(Scene& scene, const TypeCatalog& catalog,
                                                const std::filesystem::path& path, const LoadOptions& options) {
    const Result<std::string> text = detail::BlueprintLoader(catalog, options).ReadText(path);
    return text ? SceneFromJson(scene, catalog, text.Value(), path, options) : text.Error();
}

TROUPE_DETAIL_ONCE Result<Prefab> LoadPrefab(const TypeCatalog& catalog, const std::filesystem::path& path,
                                             const LoadOptions& options) {
    detail::BlueprintLoader loader(catalog, options);
    const Result<std::string> text = loader.ReadText(path);
    if (!text) {
        return text.Error();
    }
    const std::shared_ptr<detail::Blueprint> blueprint = loader.Load(text.Value(), path, true);
    if (blueprint == nullptr) {
        return *loader.findings.error;
    }
    return detail::MakePrefab(
        {std::move(*blueprint), std::move(loader.findings.warnings), detail::IndexOf(catalog).life});
}

TROUPE_DETAIL_ONCE Result<SaveReport> SceneToJson(Scene& scene, const TypeCatalog& catalog,
                                                  const std::filesystem::path& path) {
    detail::WorldOf(scene.GetRegistry()).gate.RequireThawed("Saving a scene");
    return detail::SaveEntities(scene, detail::IdTable::Of(scene).Roots(), catalog, path, detail::Saving::SceneAsText);
}

TROUPE_DETAIL_ONCE Result<SaveReport> SaveScene(Scene& scene, const TypeCatalog& catalog,
                                                const std::filesystem::path& path) {
    detail::WorldOf(scene.GetRegistry()).gate.RequireThawed("Saving a scene");
    return detail::SaveEntities(scene, detail::IdTable::Of(scene).Roots(), catalog, path, detail::Saving::Scene);
}

TROUPE_DETAIL_ONCE Result<SaveReport> SavePrefab(Entity root, const TypeCatalog& catalog,
                                                 const std::filesystem::path& path) {
    return detail::SaveTree(root, catalog, path, detail::Saving::Prefab);
}

TROUPE_DETAIL_ONCE Result<SaveReport> edit_tools::SaveAsPrefab(Entity root, const TypeCatalog& catalog,
                                                               const std::filesystem::path& path) {
    return detail::SaveTree(root, catalog, path, detail::Saving::LinkedPrefab);
}

} // namespace troupe
