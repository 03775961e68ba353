// The work that a scene's calls and script loops do.
#include "../support/test_memory.hpp"
#include "../support/work.hpp"

#include <troupe/scene.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

template <int Kind>
struct Drifter : ScriptableEntity {
    void OnUpdate(Position& p) const { p.x += 1; }
};

struct Asker : ScriptableEntity {
    void OnUpdate() { GetComponent<Position>().x += 1; }
};

struct Crowd {
    template <class... Scripts>
    Entity Spawn() {
        const Entity entity = all.emplace_back(scene.CreateEntity());
        entity.AddComponent<Position>();
        random.OneIn(2) ? (void)entity.AddComponent<Velocity>() : void();
        (entity.AddScript<Scripts>(), ...);
        return entity;
    }

    detail::WorkCounts Play(int frames) {
        return WorkOf(scene.GetRegistry(), [&] {
            for (int frame = 0; frame < frames; ++frame) {
                scene.Update(0);
            }
        });
    }

    Random random{9};
    TestMemory memory;
    Scene scene{memory};
    std::vector<Entity> all;
};

} // namespace

TEST_CASE_FIXTURE(Crowd, "a loop learns what its scripts fetch, in runs and out of them") {
    for (const bool tidy : {false, true}) {
        scene.Clear();
        all.clear();
        scene.SetAutoCompact(tidy);
        for (int i = 0; i < 1000; ++i) {
            random.OneIn(2) ? Spawn<Asker>() : Spawn<>();
        }
        CHECK((Play(10).unfetched > 400) == !tidy); // it is learnt once
        CHECK(Play(10).unfetched == 0);
        for (const Entity entity : all) {
            REQUIRE(entity.GetComponent<Position>().x == (entity.HasScript<Asker>() ? 20 : 0));
        }
    }
}

TEST_CASE_FIXTURE(Crowd, "a script that all share, and each kind's own, are all run from a few batches") {
    for (int i = 0; i < 3000; ++i) {
        random.OneIn(2) ? Spawn<Drifter<0>, Drifter<1>>() : Spawn<Drifter<0>, Drifter<2>>();
    }
    Play(20);
    const detail::WorkCounts work = Play(1);
    CHECK(work.scanned + work.moved == 0);
    CHECK(work.batches <= 8);
    CHECK(SpansOf<Drifter<1>, Position>(scene.GetRegistry()) <= 2);
    CHECK(SpansOf<Drifter<2>, Position>(scene.GetRegistry()) <= 2);
    CHECK(all[17].GetComponent<Position>().x == 42);
}

TEST_CASE_FIXTURE(Crowd, "tidying gives up sooner under churn where entities have many scripts") {
    const auto play = [this](int frames) {
        std::uint64_t moved = 0;
        for (int frame = 0; frame < frames; ++frame) {
            for (int i = 0; i < 30; ++i) {
                all[random.Below(all.size())].Destroy();
                Spawn<Drifter<0>, Drifter<1>, Drifter<2>>();
                std::erase_if(all, [](Entity entity) { return !entity.IsAlive(); });
            }
            moved += Play(1).moved;
        }
        return moved;
    };
    for (int i = 0; i < 1200; ++i) {
        Spawn<Drifter<0>, Drifter<1>, Drifter<2>>();
    }
    CHECK(play(9) != 0);
    CHECK(play(8) == 0);
}

TEST_CASE_FIXTURE(Crowd, "a frame does not go through the dead or the disabled") {
    for (int i = 0; i < 8000; ++i) {
        Spawn<Drifter<0>>();
    }
    Play(1);
    for (std::size_t i = 0; i < all.size(); ++i) {
        i % 400 == 0 ? void() : i % 2 == 0 ? all[i].SetEnabled(false) : all[i].Destroy();
    }
    Play(100);
    for (std::size_t i = 0; i < all.size(); i += 400) {
        all[i].RemoveScript<Drifter<0>>();
        all[i].AddScript<Drifter<0>>();
        const detail::WorkCounts work = Play(1);
        CHECK(work.scanned + work.rechecked < 10);
    }
}

TEST_CASE_FIXTURE(Crowd, "a loop over every entity changes no later order") {
    Crowd twin;
    std::size_t seen = 0;
    for (Crowd* crowd : {static_cast<Crowd*>(this), &twin}) {
        for (int i = 0; i < 600; ++i) {
            crowd->random.OneIn(3) ? crowd->Spawn<Drifter<0>>() : crowd->Spawn<>();
            if (i == 300 && crowd == this) {
                std::as_const(scene).Each([&](Entity) { ++seen; });
            }
            i % 20 == 0 ? crowd->all[crowd->random.Below(crowd->all.size())].Destroy() : void();
            i % 10 == 0 ? (void)crowd->Play(1) : void();
        }
    }
    CHECK(seen > 280);
    CHECK(OrderOf<Position>(scene.GetRegistry()) == OrderOf<Position>(twin.scene.GetRegistry()));
    CHECK(scene.GetRegistry().GetComponentNames(all.back()).size() <= 3);
}

TEST_CASE_FIXTURE(Crowd, "Compact gives back what an emptied scene held for names, relatives and scripts") {
    for (int i = 0; i < 20'000; ++i) {
        Spawn<Drifter<0>>().SetName(std::to_string(i));
        i % 10 != 0 ? all.back().SetParent(all[all.size() - 2]) : void();
    }
    Play(3);
    const std::size_t full = memory.bytesHeld;
    const auto empty = [](Scene& emptied, Timestep) {
        emptied.Clear();
        emptied.GetRegistry().Compact();
    };
    SUBCASE("between frames") {
        empty(scene, 0);
    }
    SUBCASE("from a system, where Clear waits longer than Compact") {
        const SystemId system = scene.AddSystem(Phase::Update, empty);
        Play(1);
        scene.RemoveSystem(system);
    }
    CHECK(memory.bytesHeld < full / 20);
    Spawn<Drifter<0>>().SetName("again");
    Play(1);
    CHECK(scene.FindEntityByName("again").GetComponent<Position>().x == 1);
}

TEST_CASE_FIXTURE(Crowd, "parenting costs the parent's depth or the subtree's size, whichever is less") {
    const auto steps = [this](auto action) { return WorkOf(scene.GetRegistry(), action).steps; };
    const Entity head = scene.CreateEntity();
    Entity tail = head;
    for (int i = 0; i < 500; ++i) {
        const Entity segment = Spawn<>();
        scene.CreateEntity().SetParent(segment);
        REQUIRE(steps([&] { segment.SetParent(tail); }) <= 2);
        tail = segment;
    }
    CHECK(steps([&] { all[250].SetParent(all[249]); }) == 0); // it is there already
    CHECK_MISUSE("descendant", head.SetParent(tail));
    CHECK(steps([&] { head.SetParent(scene.CreateEntity()); }) <= 2);
}

TEST_CASE_FIXTURE(Crowd, "a cycle is found in a tree of any shape") {
    for (int i = 0; i < 30; ++i) {
        Spawn<>();
    }
    for (int i = 0; i < 3000; ++i) {
        const Entity child = all[random.Below(all.size())];
        const Entity parent = all[random.Below(all.size())];
        Entity above = parent;
        while (above.IsAlive() && above != child) {
            above = above.GetParent();
        }
        REQUIRE(Mentions(MisuseOf([&] { child.SetParent(parent); }), "descendant") == (above == child));
    }
}

TEST_CASE_FIXTURE(Crowd, "adding, naming and removing a system do not go through the others") {
    constexpr std::size_t Count = 2000;
    std::vector<std::pair<int, SystemId>> systems;
    std::vector<std::pair<int, SystemId>> ran;
    const auto add = [&] {
        const int order = static_cast<int>(random.Below(500)) - 250;
        const auto run = [&, number = systems.size(), held = Counted()](Scene&, Timestep) {
            ran.push_back(systems[number]);
        };
        systems.emplace_back(order, scene.AddSystem(Phase::Update, run, order));
    };
    std::vector<std::pair<int, SystemId>> left;
    const auto churn = [&] {
        for (std::size_t i = 0; i < Count; ++i) {
            add();
            left.push_back(systems.back());
            REQUIRE(scene.SetSystemName(left[random.Below(left.size())].second, "one"));
        }
        Shuffle(left, random);
        for (std::size_t i = 0; i < Count * 2 / 3; ++i, left.pop_back()) {
            REQUIRE(scene.RemoveSystem(left.back().second));
            REQUIRE_FALSE(scene.RemoveSystem(left.back().second));
        }
        CHECK(Counted::living == static_cast<int>(left.size()));
        ran.clear();
        scene.Update(0);
    };
    for (int round = 0; round < 3; ++round) {
        CHECK(WorkOf(scene.GetRegistry(), churn).steps < 60 * Count);
        std::sort(left.begin(), left.end());
        CHECK(ran == left);
    }
}
