// Gives any bytes to the reader of saved games.
#define DOCTEST_CONFIG_DISABLE
#include "../json/saved_level.hpp"
#include "../snapshot/random_game.hpp"
#include "try_game.hpp"

#include <cstdlib>
#include <fstream>
#include <string>

using namespace fuzz;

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
