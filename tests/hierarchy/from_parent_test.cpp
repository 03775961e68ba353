#include "../support/support.hpp"
#include "../support/test_memory.hpp"
#include "../support/work.hpp"

#include <troupe/hierarchy.hpp>

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct Local {
    int x = 0;
};

struct Global {
    int x = 0;
};

Entity Place(Scene& scene, int x, Entity parent = {}) {
    const Entity entity = scene.CreateEntity();
    entity.AddComponent<Local>(x);
    entity.AddComponent<Global>();
    entity.SetParent(parent);
    return entity;
}

void Propagate(Scene& scene) {
    scene.Each([](const Local& local, Global& global, FromParent<const Global> parent) {
        global.x = local.x + (parent ? parent->x : 0);
    });
}

template <class T>
const T* NearestAbove(Entity entity) {
    const T* found = nullptr;
    while (found == nullptr && (entity = entity.GetParent())) {
        found = entity.TryGetComponent<T>();
    }
    return found;
}

/// A forest in no order, with holes, that a loop's body keeps changing.
class Forest {
public:
    explicit Forest(std::uint64_t seed) : random(seed) {}

    void Change() {
        std::erase_if(entities, [](Entity entity) { return !entity.IsAlive(); });
        if (entities.size() < 20 || (entities.size() < 300 && random.OneIn(3))) {
            touched.insert(newcomers.emplace_back(entities.emplace_back(Place(scene, 1))));
        }
        const Entity entity = Any();
        const std::size_t choice = random.Below(40);
        if (choice < 22) {
            Reparent(entity, random.OneIn(8) ? Entity() : Any());
        } else if (choice < 27) {
            entity.RemoveComponent<Global>() ? void() : (void)entity.AddComponent<Global>();
        } else if (choice < 30) {
            entity.RemoveComponent<Number>() ? void() : (void)entity.AddComponent<Number>();
        } else if (choice < 33) {
            touched.insert(entity);
            entity.RemoveComponent<Local>() ? void() : (void)entity.AddComponent<Local>();
        } else if (choice < 36 && entity.HasComponent<Local>()) {
            entity.AddOrReplaceComponent<Local>();
            entity.AddOrReplaceComponent<Global>();
        } else if (choice < 38) {
            touched.insert(entity);
            entity.RemoveComponent<Tag>() ? void() : (void)entity.AddComponent<Tag>();
        } else if (choice < 39) {
            Touch(entity);
            entity.SetEnabled(!entity.IsEnabledSelf() || entity.GetChildCount() > 1);
        } else if (random.OneIn(6)) {
            scene.GetRegistry().Sort<Local>([](const Local& a, const Local& b) { return a.x < b.x; });
        } else if (entity.GetChildCount() < 2) {
            entity.Destroy();
        }
    }

    /// Runs a loop whose body makes a change for one entity in `rarity`, or for none, and returns its order.
    std::vector<Entity> Loop(std::size_t rarity) {
        touched.clear();
        newcomers.clear();
        reparented = false;
        std::vector<Entity> order;
        std::map<Entity, int> visits;
        scene.Each<Without<Tag>>(
            [&](Entity entity, FromParent<Number> number, Local& local, const FromParent<const Global>& global) {
                REQUIRE(Matches(entity));
                REQUIRE(&local == &entity.GetComponent<Local>());
                REQUIRE(static_cast<const Global*>(global) == NearestAbove<Global>(entity));
                REQUIRE(static_cast<const Number*>(number) == NearestAbove<Number>(entity));
                REQUIRE(++visits[entity] == 1);
                for (Entity above = entity.GetParent(); above && !reparented; above = above.GetParent()) {
                    REQUIRE((visits.contains(above) || !Matches(above) || touched.contains(above)));
                }
                order.push_back(entity);
                if (rarity != 0 && random.OneIn(rarity)) {
                    Change();
                }
            });
        for (const Entity entity : entities) {
            REQUIRE((visits.contains(entity) || !Matches(entity) || touched.contains(entity)));
        }
        for (const Entity entity : newcomers) {
            REQUIRE_FALSE(visits.contains(entity));
        }
        return order;
    }

    Scene scene;
    Random random;

private:
    static bool Matches(Entity entity) {
        return entity.IsEnabled() && entity.HasComponent<Local>() && !entity.HasComponent<Tag>();
    }

    Entity Any() { return entities[random.Below(entities.size())]; }

    void Touch(Entity root) {
        touched.insert(root);
        root.EachDescendant([this](Entity entity) { touched.insert(entity); });
    }

    void Reparent(Entity entity, Entity parent) {
        for (Entity above = parent; above; above = above.GetParent()) {
            if (above == entity) {
                return;
            }
        }
        const bool wasEnabled = entity.IsEnabled();
        entity.SetParent(parent);
        if (entity.IsEnabled() != wasEnabled) {
            Touch(entity);
        }
        reparented = true;
    }

    std::vector<Entity> entities;
    std::vector<Entity> newcomers;
    std::set<Entity> touched; ///< Those that may have begun or ceased to match during the loop.
    bool reparented = false;
};

} // namespace

TEST_CASE("one loop places children that were made before their parents, past ancestors with no place") {
    Scene scene;
    const Entity gem = Place(scene, 1);
    const Entity folder = scene.CreateEntity();
    const Entity sword = Place(scene, 20);
    const Entity hero = Place(scene, 300);
    gem.SetParent(folder);
    folder.SetParent(sword);
    sword.SetParent(hero);
    Propagate(scene);
    CHECK(gem.GetComponent<Global>().x == 321);
    CHECK(hero.GetComponent<Global>().x == 300);
    sword.SetParent({});
    Propagate(scene);
    CHECK(gem.GetComponent<Global>().x == 21);
}

TEST_CASE("a chain of 100,000 in reverse is no trouble, even if the body keeps changing it") {
    Scene scene;
    const Entity leaf = Place(scene, 1);
    Entity top = leaf;
    for (int i = 1; i < 100'000; ++i) {
        const Entity parent = Place(scene, 1);
        std::exchange(top, parent).SetParent(parent);
    }
    scene.Each([](Entity entity, FromParent<const Global> parent) {
        entity.AddOrReplaceComponent<Global>(parent ? parent->x + 1 : 1);
    });
    CHECK(leaf.GetComponent<Global>().x == 100'000);
}

TEST_CASE("a loop with FromParent follows a sort, but for holding descendants back") {
    Scene scene;
    const Entity parent = Place(scene, 4);
    Place(scene, 3);
    Place(scene, 2, parent);
    Place(scene, 1);
    scene.GetRegistry().Sort<Local>([](const Local& a, const Local& b) { return a.x < b.x; });
    std::vector<int> order;
    std::as_const(scene).Each([&](const Local& local, FromParent<const Local>) { order.push_back(local.x); });
    CHECK(order == std::vector{1, 3, 4, 2});
}

TEST_CASE("loops with FromParent nest, skip the disabled unless asked, and survive an exception") {
    Scene scene;
    const Entity child = Place(scene, 1);
    const Entity parent = Place(scene, 20);
    child.SetParent(parent);
    CHECK_THROWS_AS(scene.Each([](Local&, FromParent<Local>) { throw Accident(); }), Accident);
    int visits = 0;
    scene.Each([&](EntityId, Local&, FromParent<Local>) { Propagate(scene), ++visits; });
    CHECK(visits == 2);
    CHECK(child.GetComponent<Global>().x == 21);
    parent.SetEnabled(false);
    scene.Each([&](Local&, FromParent<Local>) { ++visits; });
    CHECK(visits == 2);
    scene.Each<IncludeDisabled>([](Local& local, FromParent<Local> above) { local.x += above ? above->x : 0; });
    CHECK(child.GetComponent<Local>().x == 21);
}

TEST_CASE("a loop with FromParent works out again only what a change affects") {
    Scene scene;
    std::vector<Entity> entities = {Place(scene, 1)};
    for (std::size_t i = 1; i < 5000; ++i) {
        entities.push_back(Place(scene, 1, entities[i < 10 ? 0 : i % 9 + 1]));
    }
    const auto frame = [&] {
        for (std::size_t i = 10; i < 30; ++i) {
            entities[i].SetParent(entities[i].GetParent() == entities[4000] ? entities[1] : entities[4000]);
            std::exchange(entities[i + 100], Place(scene, 1, entities[2])).Destroy();
        }
        return WorkOf(scene.GetRegistry(), [&] { Propagate(scene); });
    };
    CHECK(frame().scanned >= 5000);
    frame();
    const detail::WorkCounts work = frame();
    CHECK(work.scanned == 0);
    CHECK(work.rechecked < 300);
    CHECK(entities[10].GetComponent<Global>().x == 4);
    CHECK(WorkOf(scene.GetRegistry(), [&] { Propagate(scene); }).rechecked == 0);
}

TEST_CASE("a loop with FromParent that runs out of memory is right the next time") {
    for (std::size_t granted = 0; granted < 30; ++granted) {
        TestMemory memory;
        Scene scene(memory);
        const Entity leaf = Place(scene, 1);
        Entity top = leaf;
        for (int round = 1; round <= 2; ++round) {
            for (int i = 0; i < 100; ++i) {
                const Entity parent = Place(scene, 1);
                std::exchange(top, parent).SetParent(parent);
            }
            memory.RefuseAfter(granted);
            (void)Succeeds([&] { Propagate(scene); });
            memory.GrantAll();
            Propagate(scene);
            CHECK(leaf.GetComponent<Global>().x == round * 100 + 1);
        }
    }
}

TEST_CASE("using a FromParent that is null is misuse") {
    Scene scene;
    Place(scene, 1);
    CHECK_MISUSE("no ancestor has", scene.Each([](Local& local, FromParent<Local> parent) { local = *parent; }));
}

TEST_CASE("the memory of a loop with FromParent is the scene's, and Compact gives it back") {
    TestMemory memory;
    Scene scene(memory);
    for (int i = 0; i < 10'000; ++i) {
        Place(scene, 1);
    }
    scene.GetRegistry().Compact();
    const std::size_t before = memory.bytesHeld;
    Propagate(scene);
    CHECK(memory.bytesHeld > before + 100'000);
    scene.GetRegistry().Compact();
    CHECK(memory.bytesHeld < before + 10'000);
}

TEST_CASE("whatever a body reparents or destroys, each entity is visited once, with its present ancestor") {
    std::size_t visits = 0;
    for (std::uint64_t seed = 0; seed < Seeds(6); ++seed) {
        CAPTURE(seed);
        Forest forest(seed);
        for (std::size_t round = 0; round < 60; ++round) {
            for (int i = 0; i < 15; ++i) {
                forest.Change();
            }
            forest.scene.Update(0.02);
            visits += forest.Loop(round % 3 == 0 ? 0 : 1 + forest.random.Below(20)).size();
        }
    }
    CHECK(visits > 10'000);
}

TEST_CASE("earlier loops with FromParent do not change the order of a later one") {
    const auto play = [](bool look) {
        Forest forest(7);
        for (int i = 0; i < 1500; ++i) {
            forest.Change();
            if (i % 5 == 0 && look) {
                (void)forest.Loop(0);
            }
            if (i % 20 == 0) {
                forest.scene.Update(0.02);
            }
        }
        const std::vector<Entity> order = forest.Loop(0);
        return std::vector<EntityId>(order.begin(), order.end());
    };
    CHECK(play(true) == play(false));
}
