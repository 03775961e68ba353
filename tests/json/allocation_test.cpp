#include "../support/heap_counts.hpp"
#include "json_fixture.hpp"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct Volleys : Files {
    Prefab Of(const std::string& name, const std::string& more = "") {
        const std::string root = R"({"id": "root", "name": "a name too long to be stored in place",
            "components": {"Transform": {"angle": 2}, "Health": {"now": 1}, "Team": "Blue"},
            "scripts": {"Follower": {"target": {"$ref": "root"}}}})";
        return LoadPrefab(catalog, folder.Write(name, SceneText(root + more))).Value();
    }

    const Prefab bullet = Of("bullet.json");
    const Prefab rocket =
        Of("rocket.json", R"(, {"parent": "root", "components": {"Marker": {}}}, {"parent": "root"})");
};

} // namespace

TEST_CASE_FIXTURE(Volleys, "a steady frame that spawns and destroys prefabs allocates nothing") {
    constexpr std::size_t perFrame = 30;
    std::vector<Entity> ring(8 * perFrame);
    std::size_t next = 0;
    const auto replaceOldest = [&](Entity root) { std::exchange(ring[next++ % ring.size()], root).Destroy(); };
    const auto frame = [&] {
        for (std::size_t i = 0; i < perFrame / 3; ++i) {
            replaceOldest(bullet.Instantiate(scene));
        }
        bullet.Instantiate(scene, perFrame / 3, replaceOldest);
        rocket.Instantiate(scene, perFrame / 3, [&](Entity root) {
            bullet.Instantiate(scene, root);
            replaceOldest(root);
        });
        scene.Update(0.02);
    };
    CHECK(heap::AllocationsOnceSteady(frame) == 0);
    CHECK(scene.GetRegistry().Size() == 8 * (perFrame / 3) * (1 + 1 + 4));
}

TEST_CASE_FIXTURE(Volleys, "a scene in which a prefab is loaded again and again does not keep growing") {
    const auto heldAfter = [&](int loads) {
        for (int i = 0; i < loads; ++i) {
            Of("again.json").Instantiate(scene).Destroy();
        }
        return heap::bytesHeld;
    };
    bullet.Instantiate(scene, 1000, [](Entity) {});
    const std::size_t early = heldAfter(24);
    CHECK(heldAfter(240) < early + 10'000); // each load takes over a thousand bytes
}
