#pragma once

#include "../game_file.hpp"

#include "game_builder.hpp"
#include "game_reader.hpp"
#include "game_writer.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE Result<SaveReport> GameToJson(Scene& scene, const TypeCatalog& catalog,
                                                 const std::filesystem::path& path) {
    detail::RequireAtRest("Saving a game", detail::StateOf(scene));
    detail::InviteProviders(scene, detail::IndexOf(catalog));
    detail::Findings findings;
    findings.file = detail::DisplayPath(path);
    return detail::GameWriter(scene, catalog, findings).Write();
}

TROUPE_DETAIL_ONCE Result<SaveReport> SaveGame(Scene& scene, const TypeCatalog& catalog,
                                               const std::filesystem::path& path) {
    Result<SaveReport> saved = GameToJson(scene, catalog, path);
    if (const Result<> stored = saved ? detail::ReplaceFileDurably(path, saved.Value().json) : Result<>(); !stored) {
        return stored.Error();
    }
    return saved;
}

TROUPE_DETAIL_ONCE Result<LoadReport> GameFromJson(Scene& scene, const TypeCatalog& catalog, std::string_view json,
                                                   const std::filesystem::path& path, const LoadOptions& options) {
    detail::RequireAtRest("Loading a game", detail::StateOf(scene));
    detail::InviteProviders(scene, detail::IndexOf(catalog));
    detail::Findings findings;
    findings.file = detail::DisplayPath(path);
    findings.strict = options.strict;
    detail::CheckedGame game;
    if (!detail::GameReader(scene, detail::IndexOf(catalog), game, findings).Read(json)) {
        return *findings.error;
    }
    LoadReport report{{}, std::move(findings.warnings)};
    for (const std::uint32_t number : game.blueprint.order) {
        game.blueprint.records[number].parent == detail::Absent
            ? report.roots.push_back(scene.GetEntity(game.ids[number]))
            : void();
    }
    detail::GameBuilder(scene, detail::IndexOf(catalog), game).Run();
    return report;
}

TROUPE_DETAIL_ONCE Result<LoadReport> LoadGame(Scene& scene, const TypeCatalog& catalog,
                                               const std::filesystem::path& path, const LoadOptions& options) {
    const Result<std::string> text = options.readFile ? options.readFile(path) : detail::ReadJsonFile(path);
    return text ? GameFromJson(scene, catalog, text.Value(), path, options) : text.Error();
}

} // namespace troupe
