// Gives any bytes to the reader of saved games. A refused file must change nothing. An accepted one must give a sound
// scene, which can be played, and which saves, loads again and then saves the same.
#define DOCTEST_CONFIG_DISABLE
#include "../json/saved_level.hpp"
#include "../snapshot/random_game.hpp"
#include "require.hpp"

#include <troupe/save_game.hpp>

#include <cstdlib>
#include <fstream>
#include <string>

namespace {

using namespace fuzz;
using namespace troupe;

/// Returns whether it was accepted.
bool TryGame(Scene& scene, const TypeCatalog& catalog, std::string_view input) {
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

void Run(Scene& scene) {
    scene.SetMaxFixedTicks(2);
    for (int frame = 0; frame < 10; ++frame) {
        scene.Update(0.02);
    }
    detail::StateOf(scene).Validate();
}

} // namespace

/// With TROUPE_FUZZ_CORPUS set, it first adds some random games to that folder, in every stage of being tidied.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const char* const folder = std::getenv("TROUPE_FUZZ_CORPUS"); // NOLINT(concurrency-mt-unsafe)
    for (std::uint64_t seed = 0; folder != nullptr && seed < 40; ++seed) {
        game::Game game(seed, false);
        while (game.scene.GetFrameCount() < 4 + seed) {
            game.Play();
        }
        if (game.scene.GetRegistry().Size() < 130) {
            std::ofstream(std::string(folder) + "/random" + std::to_string(seed))
                << GameToJson(game.scene, game.catalog).Value().json;
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const std::string_view input(reinterpret_cast<const char*>(bytes), size);
    if (input.find("\"Fate\"") == input.npos) {
        keep::Host host;
        host.Begin();
        TryGame(host.scene, host.catalog, input) && host.scene.TryGetResource<keep::Score>() != nullptr
            ? Run(host.scene)
            : void();
    } else {
        game::Game game(0, false);
        game.scene.BindResource(game.names);
        TryGame(game.scene, game.catalog, input) && game.scene.TryGetResource<game::Fate>() != nullptr ? Run(game.scene)
                                                                                                       : void();
    }
    return 0;
}
