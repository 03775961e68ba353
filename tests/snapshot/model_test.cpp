#include "random_game.hpp"

#include <troupe/changes.hpp>

#include <array>
#include <map>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

constexpr std::size_t Frames = 200;

std::vector<std::uint64_t> HashesOf(std::uint64_t seed) {
    game::Game straight(seed, true);
    std::vector<std::uint64_t> hashes{straight.Hash()};
    while (hashes.size() <= Frames) {
        straight.Play();
        hashes.push_back(straight.Hash());
    }
    return hashes;
}

} // namespace

TEST_CASE("a random game that is rewound at random is the game that never was") {
    std::size_t restores = 0;
    std::size_t tidied = 0;
    for (std::uint64_t seed = 0; seed < Seeds(6); ++seed) {
        CAPTURE(seed);
        const std::vector<std::uint64_t> hashes = HashesOf(seed);
        game::Game rewound(seed, true, seed);
        Random random(seed);
        std::array<Snapshot, 4> snapshots;
        std::array<std::size_t, 4> frames{};
        ChangeTracker<game::Place> tracker(rewound.scene);
        std::map<EntityId, float> tracked;
        for (std::size_t frame = 0, budget = 14; frame < Frames;) {
            CAPTURE(frame);
            const std::size_t slot = random.Below(snapshots.size());
            if (frame == 0 || random.OneIn(6)) {
                REQUIRE(ErrorOf(snapshots[slot].Capture(rewound.scene, rewound.catalog)) == "(it succeeded)");
                frames[slot] = frame;
            } else if (!snapshots[slot].IsEmpty() && budget != 0 && random.OneIn(15)) {
                for (std::size_t left = random.Below(30); left != 0; --left) { // a future that is then undone
                    rewound.Play(1 + seed);
                }
                snapshots[slot].Restore(rewound.scene);
                frame = frames[slot];
                rewound.Validate();
                REQUIRE(rewound.Hash() == hashes[frame]);
                tracker.Each([&](EntityId id, const game::Place*, const game::Place* now) {
                    now != nullptr ? void(tracked[id] = now->x) : void(tracked.erase(id));
                });
                std::map<EntityId, float> actual;
                rewound.scene.Each<IncludeDisabled>(
                    [&](EntityId id, const game::Place& place) { actual[id] = place.x; });
                REQUIRE(tracked == actual);
                --budget;
                ++restores;
            }
            rewound.Play();
            REQUIRE(rewound.Hash() == hashes[++frame]);
        }
        tidied += detail::WorldOf(rewound.scene.GetRegistry()).work.moved;
    }
    CHECK(restores > 20);
    CHECK(tidied > 1000);
}

TEST_CASE("a random game with an ignored component is valid after each restore, and has its hash") {
    for (std::uint64_t seed = 0; seed < Seeds(3); ++seed) {
        CAPTURE(seed);
        game::Game game(seed, true);
        Snapshot snapshot;
        for (int round = 0; round < 24; ++round) {
            snapshot.Capture(game.scene, game.catalog).Value();
            const std::uint64_t hash = game.Hash();
            for (int frame = 0; frame < 1 + round % 3 * 4; ++frame) {
                game.Play();
                game.scene.Each([](Entity entity, const game::Place&) {
                    (void)entity.GetOrAddComponent<game::Mesh>(std::string(30, 'm'));
                });
            }
            if (round % 2 != 0) {
                snapshot.Restore(game.scene);
                game.Validate();
                REQUIRE(game.Hash() == hash);
            }
        }
    }
}
