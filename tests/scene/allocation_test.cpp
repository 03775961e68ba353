// A program of its own, since it replaces the allocator.
#include "../support/counting_allocator.hpp"
#include "../support/support.hpp"

#include <troupe/troupe.hpp>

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
