#include "../snapshot/random_game.hpp"
#include "../support/folder.hpp"

#include <troupe/save_game.hpp>

#include <cstdlib>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

std::string Saved(game::Game& game) {
    Result<SaveReport> saved = GameToJson(game.scene, game.catalog);
    REQUIRE(ErrorOf(saved) == "(it succeeded)");
    CHECK(saved.Value().warnings.empty());
    return std::move(saved.Value().json);
}

} // namespace

TEST_CASE("a random game that is saved and loaded at random is the game that never was, and gives the same file") {
    for (std::uint64_t seed = 0; seed < Seeds(4); ++seed) {
        CAPTURE(seed);
        game::Game straight(seed, false);
        game::Game loaded(seed, false);
        Random random(seed);
        for (int frame = 0; frame < 160; ++frame) {
            CAPTURE(frame);
            if (random.OneIn(14)) {
                const std::string text = Saved(loaded);
                Snapshot earlier;
                earlier.Capture(loaded.scene, loaded.catalog).Value();
                for (std::size_t left = random.Below(12); left != 0; --left) { // a future that is then undone
                    loaded.Play(1 + seed);
                }
                REQUIRE(ErrorOf(GameFromJson(loaded.scene, loaded.catalog, text, {}, {.strict = true})) ==
                        "(it succeeded)");
                loaded.Validate();
                REQUIRE(loaded.Hash() == straight.Hash());
                REQUIRE((Saved(loaded) == text));
                random.OneIn(4) ? earlier.Restore(loaded.scene) : void();
            }
            straight.Play();
            loaded.Play();
            REQUIRE(loaded.Hash() == straight.Hash());
        }
    }
}

TEST_CASE("a saved game plays on in another process as the original does") {
    constexpr std::size_t frames = 50;
    const Folder folder;
    std::vector<std::string> expected;
    for (std::uint64_t seed = 0; seed < Seeds(3); ++seed) {
        game::Game game(seed + 100, false);
        for (Random random(seed); expected.size() < 3 * (seed + 1);) {
            for (std::size_t left = 1 + random.Below(20); left != 0; --left) {
                game.Play();
            }
            REQUIRE(SaveGame(game.scene, game.catalog, folder / (std::to_string(expected.size()) + ".json")));
            std::string& hashes = expected.emplace_back();
            for (std::size_t frame = 0; frame < frames; ++frame) {
                game.Play();
                hashes += std::to_string(game.Hash()) + ' ';
            }
        }
    }
    const std::string command = std::string(TROUPE_TEST_PLAYER) + " \"" + folder.path.string() + "\" " +
                                std::to_string(expected.size()) + " " + std::to_string(frames);
    REQUIRE(std::system(command.c_str()) == 0);
    for (std::size_t number = 0; number < expected.size(); ++number) {
        CHECK_MESSAGE((TextOf(folder / (std::to_string(number) + ".txt")) == expected[number]), number);
    }
}
