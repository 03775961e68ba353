#include "../support/work.hpp"
#include "json_fixture.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

TEST_CASE_FIXTURE(Files, "small files and copies cost little in a large scene, however it changes between them") {
    folder.Write("a.json", SceneText(R"({"id": "root"}, {"id": "hat", "parent": "root"})"));
    const Prefab prefab = LoadPrefab(catalog, folder / "a.json").Value();
    prefab.Instantiate(scene, 8000, [](Entity) {});
    const Entity edited = prefab.Instantiate(scene);
    Scene small;
    small.CreateEntity();
    const auto round = [&] {
        for (int i = 0; i < 20; ++i) {
            scene.CreateEntity().SetParent(i % 2 == 0 ? scene.CreateEntity() : Entity());
        }
        Load(SceneText(R"({"prefab": "a.json"})")).Value().roots.at(0).Destroy();
        (void)CopyScene(small, scene, catalog);
        (void)CopyEntity(edited, scene, catalog);
        (void)SavePrefab(edited, catalog, folder / "a.json").Value();
        (void)SavePrefab(edited, catalog, folder / "b.json").Value();
    };
    for (int i = 0; i < 3; ++i) {
        round();
    }
    const auto tenRounds = [&] {
        for (int i = 0; i < 10; ++i) {
            round();
        }
    };
    CHECK(test::WorkOf(scene.GetRegistry(), tenRounds).steps < 2000);
}

TEST_CASE("the roots that a scene has come before those of a file, whatever happened since the last one") {
    for (std::uint64_t seed = 0; seed < test::Seeds(20); ++seed) {
        CAPTURE(seed);
        Files files;
        Scene& scene = files.scene;
        test::Random random(seed);
        std::vector<Entity> all;
        std::vector<Entity> order; // as if each load looked at every entity
        const auto listRoots = [&] {
            std::vector<Entity> unlisted;
            for (const Entity entity : all) {
                if (entity.IsAlive() && !entity.GetParent() && std::ranges::find(order, entity) == order.end()) {
                    unlisted.push_back(entity);
                }
            }
            std::ranges::sort(unlisted, {}, [](Entity entity) { return entity.GetId().GetIndex(); });
            order.insert(order.end(), unlisted.begin(), unlisted.end());
        };
        const Entity crowd = all.emplace_back(scene.CreateEntity());
        for (int i = 0; i < 1000; ++i) {
            scene.CreateEntity().SetParent(crowd);
        }
        all.push_back(scene.CreateEntity());
        for (int step = 0; step < 300; ++step) {
            const Entity one = all[1 + random.Below(all.size() - 1)];
            if (random.OneIn(seed % 2 == 0 ? 4 : 20)) {
                listRoots();
                order.push_back(all.emplace_back(files.Load(SceneText("{}")).Value().roots.at(0)));
            } else if (!one.IsAlive() || random.OneIn(3)) {
                all.emplace_back(scene.CreateEntity()).SetParent(random.OneIn(2) ? crowd : Entity());
            } else if (random.OneIn(3)) {
                one.Destroy();
            } else {
                one.SetParent(one.GetParent() ? Entity() : crowd);
            }
        }
        listRoots();
        std::erase_if(order, [](Entity entity) { return !entity.IsAlive() || entity.GetParent(); });
        CHECK(GetRootEntities(scene) == order);
    }
}
