// A program of its own, since it replaces the allocator.
#include "../support/counting_allocator.hpp"
#include "../support/support.hpp"

#include <troupe/changes.hpp>
#include <troupe/hierarchy.hpp>
#include <troupe/links.hpp>
#include <troupe/troupe.hpp>

#include <array>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

template <int Kind>
struct Mover : ScriptableEntity {
    void OnCreate() { Subscribe<&Mover::OnNumber>(GetEntity(), *this); }
    void OnFixedUpdate(Timestep dt, Position& p) const { p.x += Input::IsKeyPressed(Key::D) ? speed * dt : 0; }
    void OnUpdate(Timestep dt) { GetComponent<Position>().y += speed * dt; }
    void OnLateUpdate() { GetScene().GetEvents().Enqueue(GetEntity(), Number{1}); }
    void OnNumber(const Number& n) { heard += n.value; }

    float speed = 1;
    int heard = 0;
};

struct Spark : ScriptableEntity {
    void OnUpdate() {
        if (++age == 20) {
            GetEntity().Destroy();
        }
    }

    int age = 0;
};

struct Aims {
    static constexpr bool OneTarget = true;
    float skill = 0;
};

struct Report {
    std::array<int, 20> words{};
};

/// Each takes a new target now and then, so that a task may go many frames with no command.
struct Archer : ScriptableEntity {
    static constexpr bool RunInParallel = true;

    void OnUpdate(Number& turns, CommandBuffer& commands) const {
        if (++turns.value % 1500 == 0) {
            commands.Run([self = GetEntity()](Registry&) { self.Link<Aims>(self.GetParent()); });
            GetScene().GetEvents().Enqueue(Report{});
        }
    }
};

} // namespace

TEST_CASE("the counting allocator sees an allocation") {
    std::vector<std::vector<int>> kept;
    kept.reserve(200);
    CHECK(heap::AllocationsOnceSteady([&] { kept.emplace_back(10); }) == 100);
}

TEST_CASE("a steady frame allocates nothing") {
    struct Tapper : InputSource {
        void Poll(InputState& state) override {
            state.ReleaseKey(Key::D);
            state.PressKey(Key::D);
        }
    } source;
    Scene scene;
    Entity entity;
    for (int i = 0; i < 2000; ++i) {
        entity = scene.CreateEntity();
        entity.AddComponent<Position>();
        i % 2 == 0 ? (void)entity.AddScript<Mover<0>>() : (void)entity.AddScript<Mover<1>>();
    }
    scene.AddSystem(Phase::Update, [](Scene& s, Timestep) { s.Each([](Entity, Position& p, Tag*) { p.y += 1; }); });
    CHECK(heap::AllocationsOnceSteady([&] {
              Input::Poll(source);
              scene.Update(0.02);
          }) == 0);
    CHECK(entity.GetScript<Mover<1>>().heard == 200);
}

TEST_CASE("nor does a frame that spawns as many entities as it destroys") {
    Scene scene;
    scene.AddSystem(Phase::Update, [](Scene& s, Timestep) {
        for (int i = 0; i < 50; ++i) {
            const Entity spark = s.CreateEntity("a spark with a name too long to be stored in place");
            spark.AddComponent<Position>();
            spark.AddScript<Spark>();
        }
    });
    CHECK(heap::AllocationsOnceSteady([&] { scene.Update(0.02); }) == 0);
}

TEST_CASE("nor does one with transforms, links, a tracker and parallel scripts, while entities come, go and move") {
    Scene scene;
    scene.SetExecutor([](std::size_t count, const auto& task) {
        while (count != 0) {
            task(--count);
        }
    });
    const Entity camps[] = {scene.CreateEntity(), scene.CreateEntity()};
    Random random(1);
    const auto recruit = [&] {
        const Entity archer = scene.CreateEntity();
        archer.AddComponent<Position>();
        archer.AddComponent<Number>(static_cast<int>(random.Below(1500)));
        archer.AddScript<Archer>();
        archer.SetParent(camps[random.Below(2)]);
        archer.Link<Aims>(camps[0]);
        return archer;
    };
    std::vector<Entity> archers(3000);
    for (Entity& archer : archers) {
        archer = recruit();
    }
    camps[1].AddComponent<Position>();
    ChangeTracker<Number> tracker(scene);
    std::size_t seen = 0;
    const auto frame = [&] {
        for (int i = 0; i < 5; ++i) {
            std::exchange(archers[random.Below(archers.size())], recruit()).Destroy();
            archers[random.Below(archers.size())].SetParent(camps[random.Below(2)]);
        }
        scene.Update(0.02);
        seen = 0;
        scene.Each([&](Position&, FromParent<const Position>) { ++seen; });
        tracker.Each([&](EntityId, const Number*, const Number* now) { seen += now != nullptr ? 1 : 0; });
        scene.EachLink<Aims>([&](Entity, Entity) { ++seen; });
        camps[0].EachChild([&](Entity) { ++seen; });
        camps[1].EachDescendant([&](Entity) { ++seen; });
    };
    CHECK(heap::AllocationsOnceSteady(frame) == 0);
    CHECK(seen == 4 * archers.size() + 1);
}

TEST_CASE("nor does putting ever more entities under a parent that was made after them") {
    Scene scene;
    std::vector<Entity> entities(3000);
    for (Entity& entity : entities) {
        entity = scene.CreateEntity();
        entity.AddComponent<Position>();
    }
    for (std::size_t i = 1; i + 1 < entities.size(); ++i) {
        entities[i].SetParent(entities.front());
    }
    std::size_t moved = 0;
    const auto frame = [&] {
        for (int i = 0; i < 10; ++i) {
            entities[++moved].SetParent(entities.back());
        }
        scene.Each([](Position&, FromParent<const Position>) {});
    };
    CHECK(heap::AllocationsOnceSteady(frame) == 0);
}

TEST_CASE("even the first walk of an entity's descendants allocates nothing") {
    Scene scene;
    const Entity root = scene.CreateEntity();
    for (int i = 0; i < 1000; ++i) {
        scene.CreateEntity().SetParent(root);
    }
    const std::size_t before = heap::allocations;
    int visits = 0;
    root.EachDescendant([&](Entity child) { child.EachChild([](Entity) {}), ++visits; });
    CHECK(heap::allocations == before);
    CHECK(visits == 1000);
}

TEST_CASE("100,000 entities listen for their own event, a publish reaches one, and the memory returns") {
    Scene scene;
    const auto liveAndDie = [&](auto listen) {
        std::vector<Entity> entities(100'000);
        for (Entity& entity : entities) {
            entity = scene.CreateEntity("listener");
            listen(entity);
        }
        scene.GetEvents().Publish(entities[500], Tag{});
        scene.Clear();
    };
    liveAndDie([](Entity) {});
    const std::size_t before = heap::bytesHeld;
    int calls = 0;
    liveAndDie([&](Entity entity) { scene.GetEvents().Subscribe<Tag>(entity, [&](const Tag&) { ++calls; }).Detach(); });
    CHECK(calls == 1);
    CHECK(heap::bytesHeld < before + 20'000);
}
