#include "../support/executors.hpp"
#include "../support/support.hpp"

#include <troupe/troupe.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// Numbers from 0, of which some have a Position and some are gone.
void Populate(Registry& registry, int size) {
    std::vector<EntityId> ids(static_cast<std::size_t>(size));
    registry.Create(ids);
    for (int i = 0; i < size; ++i) {
        registry.Add<Number>(ids[static_cast<std::size_t>(i)], i);
        if (i < size / 2 || i % 3 == 0) {
            registry.Add<Position>(ids[static_cast<std::size_t>(i)]);
        }
    }
    registry.Destroy(ids[7]);
}

} // namespace

TEST_CASE("a parallel loop visits each match once, and may read anything") {
    Registry registry;
    Populate(registry, 20'000);
    const EntityId landmark = registry.Create();
    registry.Add<Velocity>(landmark, 1.0F, 0.0F);
    registry.View<const Number, Position>().ParallelEach(Threads, [&](EntityId id, const Number& n, Position& p) {
        p.x += registry.Get<Velocity>(landmark).x;
        p.y = registry.Has<Tag>(id) ? -1 : static_cast<float>(n.value);
        if (n.value % 1000 == 0) {
            registry.Each<Without<Counted>>([&](const Velocity& v) { p.x += v.y; });
        }
    });
    std::size_t right = 0;
    registry.Each(
        [&](const Number& n, const Position& p) { right += p.x == 1 && p.y == static_cast<float>(n.value) ? 1U : 0U; });
    CHECK(right == registry.Count<Position>());
}

TEST_CASE("commands are applied in the loop's order, however the tasks ran") {
    const auto run = [](const auto& executor) {
        Registry registry;
        Populate(registry, 5000);
        const auto body = [](CommandBuffer& commands, EntityId id, const Number& n) {
            if (n.value % 100 == 0) {
                commands.Create(std::make_unique<int>(n.value), Tag{});
                commands.Destroy(id);
                commands.AddOrReplace<Tag>(id);
            } else if (n.value % 100 == 1) {
                commands.Remove<Number>(id);
                commands.AddOrReplace<Velocity>(id, 1.0F, 2.0F);
            }
        };
        registry.View<const Number>().ParallelEach(executor, body, 100);
        CHECK(registry.Count<Tag>() == 50);
        CHECK(registry.Count<Velocity>() == 50);
        CHECK(registry.Count<Number>() == 4899);
        std::vector<int> order;
        registry.Each([&](const std::unique_ptr<int>& value) { order.push_back(*value); });
        return order;
    };
    const std::vector<int> order = run(Threads);
    CHECK(order.at(1) == 100);
    CHECK(order == run(Backwards));
}

TEST_CASE("a buffer keeps commands of any size and alignment in order, and destroys each once") {
    struct alignas(128) Bulky {
        std::array<int, 3000> values{};
    };
    Registry registry;
    CommandBuffer commands;
    std::vector<int> order;
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < 500; ++i) {
            commands.Run([&order, kept = Counted(i)](Registry&) { order.push_back(kept.Value()); });
            if (i % 100 == round) {
                commands.Create(Bulky{{i}});
            }
        }
        commands.Run([&](Registry&) { commands.Run([](Registry&) { throw Accident(); }), commands.Create(Counted()); });
        CHECK_THROWS_AS(commands.Apply(registry), Accident);
        CHECK(Counted::living == 1);
        commands = CommandBuffer();
        CHECK(Counted::living == 0);
    }
    REQUIRE(order.size() == 1000);
    CHECK(std::is_sorted(order.begin() + 500, order.end()));
    int sum = 0;
    registry.Each([&](const Bulky& bulky) { sum += bulky.values[0]; });
    CHECK(sum == 2005);
}

TEST_CASE("changing structure from a parallel loop is misuse, and changes nothing") {
    Scene scene;
    Registry& registry = scene.GetRegistry();
    Populate(registry, 2000);
    const auto attempt = [&](const auto& change) {
        CHECK_MISUSE("inside a parallel loop",
                     scene.View<Number>().ParallelEach(Threads, [&](Entity entity, Number&) { change(entity); }));
    };
    attempt([&](Entity) { (void)registry.Create(); });
    attempt([](Entity e) { e.Destroy(); });
    attempt([](Entity e) { e.DestroyLater(); });
    attempt([](Entity e) { e.AddComponent<Tag>(); });
    attempt([](Entity e) { e.AddOrReplaceComponent<Number>(); });
    attempt([](Entity e) { e.RemoveComponent<Number>(); });
    attempt([](Entity e) { e.SetEnabled(false); });
    attempt([&](Entity) { registry.Compact(); });
    attempt([&](Entity) { scene.GetEvents().Enqueue(Tag{}); });
    attempt([&](Entity) { scene.Update(1); });
    attempt([&](Entity) { scene.SetPaused(true); });
    CHECK(scene.View<Number>().Count() == 1999);
    CHECK(registry.Count<Tag>() == 0);
    CHECK(scene.CreateEntity());
}

TEST_CASE("an exception in a task reaches the caller, and no command is applied") {
    Registry registry;
    Populate(registry, 2000);
    const auto body = [](CommandBuffer& commands, EntityId id, Number& n) {
        commands.Destroy(id);
        if (n.value == 1500) {
            throw Accident();
        }
    };
    CHECK_THROWS_AS(registry.View<Number>().ParallelEach(Threads, body), Accident);
    CHECK(registry.Size() == 1999);
}

TEST_CASE("an executor that skips or repeats a task is misuse") {
    Registry registry;
    Populate(registry, 2000);
    const auto view = registry.View<Number>();
    CHECK_MISUSE("returned before", view.ParallelEach([](std::size_t, const auto& task) { task(0); }, [](Number&) {}));
    CHECK_MISUSE("twice", view.ParallelEach([](std::size_t, const auto& task) { task(0), task(0); }, [](Number&) {}));
}

TEST_CASE("tasks read the input of the thread that began the loop") {
    Registry registry;
    Populate(registry, 2000);
    InputState state;
    const Input::Scope scope(state);
    state.PressKey(Key::W);
    std::atomic<int> seen{0};
    registry.View<Number>().ParallelEach(Threads, [&](Number&) { seen += Input::IsKeyPressed(Key::W) ? 1 : 0; });
    CHECK(seen == 1999);
}

TEST_CASE("separate scenes run on separate threads, each with its own input") {
    struct Walker : ScriptableEntity {
        void OnUpdate() { GetComponent<Number>().value += Input::IsKeyPressed(Key::W) ? 1 : 0; }
    };
    std::vector<int> walked(6);
    Threads(walked.size(), [&](std::size_t task) {
        Scene scene;
        ScriptedInput input;
        input.Press(Key::W).Wait(task).Release(Key::W);
        const Entity entity = scene.CreateEntity("walker");
        entity.AddComponent<Number>();
        entity.AddScript<Walker>();
        for (int frame = 0; frame < 50; ++frame) {
            Input::Poll(input);
            scene.Update(0.02);
        }
        walked[task] = entity.GetComponent<Number>().value;
    });
    CHECK(walked == std::vector{0, 1, 2, 3, 4, 5});
}
