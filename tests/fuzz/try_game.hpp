// What a saved game must do. A refused file must change nothing. An accepted one must give a sound scene, which can be
// played, and which saves, loads again and then has the same hash.
#pragma once

#include "require.hpp"

#include <troupe/save_game.hpp>
#include <troupe/snapshot.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace fuzz {

using namespace troupe;

/// Returns whether it was accepted.
inline bool TryGame(Scene& scene, const TypeCatalog& catalog, std::string_view input) {
    const std::uint64_t before = HashScene(scene, catalog);
    if (!GameFromJson(scene, catalog, input)) {
        return Require(HashScene(scene, catalog) == before, "a refused file changes nothing"), false;
    }
    detail::StateOf(scene).Validate();
    const Result<SaveReport> saved = GameToJson(scene, catalog);
    if (!saved) { // defaults that are filled in can take the deepest file past the limit
        return Require(saved.Error().cause.find("limit") != std::string::npos, "a loaded game can be saved"), false;
    }
    const std::uint64_t hash = HashScene(scene, catalog);
    Require(static_cast<bool>(GameFromJson(scene, catalog, saved.Value().json)), "a saved game loads");
    Require(HashScene(scene, catalog) == hash, "a game that is saved and loaded has its hash");
    return true;
}

inline void Run(Scene& scene) {
    scene.SetMaxFixedTicks(2);
    for (int frame = 0; frame < 10; ++frame) {
        scene.Update(0.02);
    }
    detail::StateOf(scene).Validate();
}

} // namespace fuzz
