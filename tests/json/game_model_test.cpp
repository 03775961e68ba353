#include "../snapshot/random_game.hpp"
#include "../support/folder.hpp"

#include <troupe/save_game.hpp>

#include <algorithm>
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

TEST_CASE("a game that is saved at each stage of being tidied is tidied as the original is") {
    game::Game original(0, false);
    Random random(7);
    for (int i = 0; i < 4400; ++i) { // so many that counting and sweeping each take several frames
        const Entity entity = original.scene.CreateEntity();
        entity.AddComponent<game::Place>();
        random.OneIn(2) ? void(entity.AddComponent<game::Speed>()) : void();
        random.OneIn(9) ? void(entity.AddScript<game::Late>()) : void();
    }
    game::Game loaded(0, false, 1);
    for (int frame = 0; frame < 8; ++frame) {
        original.Play();
        if (frame != 0) {
            loaded.Play();
            REQUIRE(loaded.Hash() == original.Hash());
        }
        frame < 5 ? void(GameFromJson(loaded.scene, loaded.catalog, Saved(original)).Value()) : void();
    }
    CHECK(detail::WorldOf(loaded.scene.GetRegistry()).work.moved > 1000);
    CHECK(detail::WorldOf(loaded.scene.GetRegistry()).work.layouts == 0);
}

TEST_CASE("any numbers in a file's order give a sound scene or an error") {
    for (std::uint64_t seed = 0; seed < Seeds(3); ++seed) {
        game::Game game(seed, false);
        while (game.scene.GetRegistry().Size() < 100 || game.scene.GetFrameCount() < 30) {
            game.Play();
        }
        const std::string text = Saved(game);
        Random random(seed);
        for (int trial = 0; trial < 25; ++trial) {
            std::string spoilt = text;
            const std::size_t from = text.find(random.OneIn(3) ? "\"order\"" : "\"tidying\"");
            for (std::size_t left = 1 + random.Below(2); left != 0;) {
                const std::size_t at =
                    from +
                    random.Below(random.OneIn(2) ? std::min<std::size_t>(400, text.size() - from) : text.size() - from);
                if (spoilt[at] >= '0' && spoilt[at] <= '9') {
                    spoilt[at] = static_cast<char>('0' + random.Below(10));
                    --left;
                }
            }
            (void)GameFromJson(game.scene, game.catalog, spoilt);
            for (int frame = 0; frame < 3; ++frame) {
                game.Validate();
                game.Play();
            }
            CHECK(game.scene.GetFrameCount() > 30);
        }
    }
}
