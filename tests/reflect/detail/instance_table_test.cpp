#include "../../support/support.hpp"
#include "../../support/test_memory.hpp"

#include <troupe/reflect.hpp>
#include <troupe/reflect/detail/instance_table.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

using namespace troupe;

namespace {

using detail::InstanceTable;
using detail::PrefabLink;

std::shared_ptr<detail::Blueprint> PrefabOf(std::size_t records) {
    auto prefab = std::make_shared<detail::Blueprint>();
    prefab->records.resize(records);
    return prefab;
}

PrefabLink LinkTo(const std::shared_ptr<const detail::Blueprint>& prefab, EntityId root) {
    return {root, prefab, std::vector(prefab->records.size(), root), DataValue::Object()};
}

} // namespace

TEST_CASE("the table of instances agrees with a map, through any number of sweeps") {
    Scene scene;
    InstanceTable& table = InstanceTable::Of(scene);
    std::map<EntityId, PrefabLink> model;
    std::vector<Entity> entities(150);
    std::vector<std::shared_ptr<const detail::Blueprint>> prefabs(100, PrefabOf(1));
    std::minstd_rand random(7); // NOLINT(bugprone-random-generator-seed): the same run each time
    bool agrees = true;
    for (int step = 0; step < 6000; ++step) {
        Entity& entity = entities[random() % entities.size()];
        auto& prefab = prefabs[random() % prefabs.size()];
        const auto choice = random() % 8;
        model.erase(entity);
        if (choice < 2 || !entity.IsAlive()) {
            entity.Destroy();
            entity = scene.CreateEntity();
        } else if (choice == 2) {
            table.Remove(entity);
            prefab = PrefabOf(1 + random() % 5);
        } else {
            PrefabLink link = LinkTo(prefab, entity);
            link.members.back() = entities[random() % entities.size()];
            if (choice == 3) {
                link.orphans.Set("lost", step);
            }
            table.Set(model[entity] = link);
        }
        for (std::size_t i = 0; step % 50 == 0 && i < entities.size(); ++i) {
            const auto wanted = model.find(entities[i]);
            agrees = agrees && table.IsRoot(entities[i]) == (wanted != model.end());
            if (agrees && wanted != model.end()) {
                const PrefabLink link = table.Get(entities[i]);
                agrees = link.prefab == wanted->second.prefab && link.members == wanted->second.members &&
                         link.orphans == wanted->second.orphans;
            }
        }
    }
    CHECK(agrees);
    CHECK(InstanceTable::AllOf(scene).size() == model.size());
}

TEST_CASE("a prefab with no instance left is let go as others are made") {
    Scene scene;
    const auto old = PrefabOf(2);
    const auto present = PrefabOf(2);
    const Entity root = scene.CreateEntity();
    InstanceTable::Of(scene).Set(LinkTo(old, root));
    InstanceTable::Of(scene).Set(LinkTo(present, scene.CreateEntity()));
    CHECK(old.use_count() == 2);
    root.Destroy();
    for (int i = 0; i < 100; ++i) {
        InstanceTable::Of(scene).Set(LinkTo(present, scene.CreateEntity()));
    }
    CHECK(old.use_count() == 1);
    CHECK(present.use_count() == 2);
}

TEST_CASE("a scene keeps no prefab of a module that it has been told to forget") {
    Scene scene;
    InstanceTable& table = InstanceTable::Of(scene);
    const char plugin = 0;
    const auto own = PrefabOf(1);
    const auto foreign = PrefabOf(1);
    foreign->module = &plugin;
    const Entity first = scene.CreateEntity();
    const Entity second = scene.CreateEntity();
    table.Set(LinkTo(foreign, first));
    table.Set(LinkTo(own, second));
    table.ForgetPrefabsOf(&plugin);
    CHECK(foreign.use_count() == 1);
    CHECK_FALSE(table.IsRoot(first));
    CHECK(table.Get(second).prefab == own);
}

TEST_CASE("without memory for a new link, a root keeps its old one") {
    test::TestMemory memory;
    Scene scene(memory);
    InstanceTable& table = InstanceTable::Of(scene);
    const Entity root = scene.CreateEntity();
    const auto small = PrefabOf(1);
    table.Set(LinkTo(small, root));
    memory.RefuseAfter(0);
    CHECK_FALSE(test::Succeeds([&] { table.Set(LinkTo(PrefabOf(1000), root)); }));
    memory.GrantAll();
    REQUIRE(table.IsRoot(root));
    CHECK(table.Get(root).prefab == small);
}
