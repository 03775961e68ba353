#include "../support/executors.hpp"
#include "../support/support.hpp"

#include <troupe/changes.hpp>
#include <troupe/hierarchy.hpp>
#include <troupe/links.hpp>
#include <troupe/troupe.hpp>

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// Runs any code in a parallel hook.
struct Errand : ScriptableEntity {
    static constexpr bool RunInParallel = true;

    using Action = std::function<void(Entity, int, CommandBuffer&)>;

    void OnUpdate(const Number& number, CommandBuffer& commands) const {
        GetResource<const Action>()(GetEntity(), number.value, commands);
    }
};

struct Errands {
    explicit Errands(int count) {
        for (int i = 0; i < count; ++i) {
            entities.push_back(scene.CreateEntity());
            entities.back().AddComponent<Number>(i);
            entities.back().AddScript<Errand>();
        }
    }

    void Frame(Errand::Action next) {
        action = std::move(next);
        scene.Update(0.02);
    }

    Scene scene;
    Errand::Action& action = scene.EmplaceResource<Errand::Action>();
    std::vector<Entity> entities;
};

struct Boid : ScriptableEntity {
    static constexpr bool RunInParallel = true;

    void OnCreate() { home = std::this_thread::get_id(); }
    void OnFixedUpdate() { ++GetComponent<Number>().value; }
    void OnUpdate(Timestep dt, Position& p, const Velocity* v) { p.x += v != nullptr ? v->x * dt : -1; }
    void OnLateUpdate(CommandBuffer& /*commands*/, Position& p) {
        p.y += std::this_thread::get_id() != home ? 1.0F : 100.0F;
    }

    std::thread::id home;
};

struct Ranked : ScriptableEntity {
    static constexpr bool RunInParallel = true;
    static constexpr bool RunInSortedOrder = true;
    void OnUpdate(const Number& n) const { GetScene().GetEvents().Enqueue(n); }
};

struct Follows {
    static constexpr bool OneTarget = true;
};

} // namespace

TEST_CASE("each parallel hook runs once, on the executor's threads, with its time and components") {
    Scene scene;
    scene.SetFixedStep(0.5);
    scene.SetExecutor(Threads);
    std::vector<Entity> boids(3000);
    for (std::size_t i = 0; i < boids.size(); ++i) {
        boids[i] = scene.CreateEntity();
        boids[i].AddScript<Boid>();
        boids[i].AddComponent<Position>();
        boids[i].AddComponent<Number>();
        if (i % 2 == 0) {
            boids[i].AddComponent<Velocity>(4, 0);
        }
        boids[i].SetEnabled(i % 7 != 0);
    }
    scene.Update(0.5);
    scene.RemoveExecutor();
    scene.Update(0.5);
    std::size_t right = 0;
    for (std::size_t i = 0; i < boids.size(); ++i) {
        const auto [p, n] = boids[i].GetComponent<Position, Number>();
        right += (i % 7 == 0 ? p.y == 0 : p.x == (i % 2 == 0 ? 4.0F : -2.0F) && p.y == 101 && n.value == 2) ? 1U : 0U;
    }
    CHECK(right == boids.size());
}

TEST_CASE("commands, events and DestroyLater keep the scripts' order, on any executor or none") {
    const auto play = [](const auto& prepare) {
        std::string log;
        Errands game(1000);
        prepare(game.scene);
        EventChannel& events = game.scene.GetEvents();
        events.Subscribe<Number>([&](const Number& n) { log += "n" + std::to_string(n.value); }).Detach();
        events.Subscribe<std::string>(game.entities[900], [&](const std::string& s) { log += s; }).Detach();
        game.scene.GetRegistry()
            .OnRemove<Number>([&](EntityId, Number& n) { log += "d" + std::to_string(n.value); })
            .Detach();
        game.Frame([&](Entity entity, int number, CommandBuffer& commands) {
            if (number % 450 == 0) {
                entity.DestroyLater();
                events.Enqueue<Number>(number);
                events.Enqueue(entity, std::string("!"));
                commands.Run([&log, number](Registry&) { log += "c" + std::to_string(number); });
            }
        });
        return std::string(log);
    };
    const std::string expected = "c0c450c900n0n450n900!d0d450d900";
    CHECK(play([](Scene&) {}) == expected);
    CHECK(play([](Scene& scene) { scene.SetExecutor(Threads); }) == expected);
    CHECK(play([](Scene& scene) { scene.SetExecutor(Backwards); }) == expected);
}

TEST_CASE("a parallel hook may read links, relatives, trackers and input") {
    Errands game(200);
    game.scene.SetExecutor(Threads);
    const Entity leader = game.scene.CreateEntity();
    leader.AddComponent<Position>(1, 0);
    for (const Entity entity : game.entities) {
        entity.Link<Follows>(leader);
        entity.SetParent(leader);
        entity.AddComponent<ChangeTracker<Position>>(game.scene);
    }
    InputState state;
    const Input::Scope scope(state);
    state.PressKey(Key::W);
    std::atomic<int> right{0};
    game.Frame([&](Entity entity, int, CommandBuffer&) {
        int seen = 0;
        leader.EachSource<Follows>([&](Entity) { ++seen; });
        leader.EachDescendant([&](Entity) { ++seen; });
        game.scene.Each([&](const Number&, FromParent<const Position> above) { seen += above ? 1 : 0; });
        entity.GetComponent<ChangeTracker<Position>>().Each(
            [&](EntityId, const Position*, const Position*) { ++seen; });
        right += seen == 601 && entity.GetTarget<Follows>() == leader && Input::IsKeyPressed(Key::W) ? 1 : 0;
    });
    CHECK(right == 200);
}

TEST_CASE("changing the scene from a parallel hook is misuse, with or without an executor") {
    Errands game(100);
    game.entities[0].Link<Follows>(game.entities[1]);
    SUBCASE("with") {
        game.scene.SetExecutor(Threads);
    }
    SUBCASE("without") {
        game.scene.RemoveExecutor();
    }
    const auto attempt = [&](const auto& change) {
        CHECK_MISUSE("RunInParallel", game.Frame([&](Entity entity, int, CommandBuffer&) { change(entity); }));
    };
    attempt([](Entity e) { e.Destroy(); });
    attempt([](Entity e) { e.AddComponent<Tag>(); });
    attempt([](Entity e) { e.Link<Follows>(e); });
    attempt([](Entity e) { e.Unlink<Follows>(); });
    attempt([](Entity e) { e.SetSiblingIndex(0); });
    attempt([](Entity e) { e.GetScene().GetEvents().Publish(Tag{}); });
    attempt([](Entity e) { e.GetScene().RemoveExecutor(); });
    attempt([](Entity e) { (void)ChangeTracker<Tag>(e.GetScene()); });
    attempt([](Entity e) { // a thread of the hook's own has no place in the order
        std::string report;
        std::thread([&] { report = MisuseOf([&] { e.DestroyLater(); }); }).join();
        throw MisuseError(report);
    });
    CHECK(game.scene.GetRegistry().Size() == 100);
}

TEST_CASE("if a parallel hook throws, nothing that the turn recorded happens, then or later") {
    Errands game(100);
    game.scene.SetExecutor(Threads);
    const auto shared = std::make_shared<int>();
    CHECK_THROWS_AS(game.Frame([&](Entity entity, int number, CommandBuffer& commands) {
        commands.Destroy(entity);
        entity.DestroyLater();
        game.scene.GetEvents().Enqueue(shared);
        if (number == 50) {
            throw Accident();
        }
    }),
                    Accident);
    CHECK(shared.use_count() == 1);
    game.Frame([](Entity, int, CommandBuffer&) {});
    CHECK(game.scene.GetRegistry().Size() == 100);
}

TEST_CASE("a scene copies its executor, or borrows one that cannot be copied") {
    struct Pool {
        void operator()(std::size_t count, const std::function<void(std::size_t)>& task) const {
            ++*turns;
            Backwards(count, task);
        }

        std::unique_ptr<int> turns = std::make_unique<int>(0);
    };
    Errands game(3);
    Pool pool;
    game.scene.SetExecutor(pool);
    game.Frame([](Entity, int, CommandBuffer&) {});
    CHECK(*pool.turns == 1);
    int turns = 0;
    {
        const auto brief = [&turns, kept = Counted(5)](std::size_t count, const auto& task) {
            turns += kept.Value();
            Backwards(count, task);
        };
        game.scene.SetExecutor(brief);
    }
    game.scene.Update(0.02);
    CHECK(turns == 5);
    game.scene.SetExecutor([](std::size_t, const auto&) {});
    CHECK_MISUSE("returned before", game.scene.Update(0.02));
}

TEST_CASE("a parallel script may follow a sort, and a method named RunInParallel is only a method") {
    struct Ordinary : ScriptableEntity {
        void RunInParallel() const { GetEntity().AddComponent<Tag>(); }
        void OnUpdate() const { RunInParallel(); }
    };
    Scene scene;
    scene.SetExecutor(Threads);
    for (const int value : {3, 1, 2}) {
        const Entity entity = scene.CreateEntity();
        entity.AddComponent<Number>(value);
        entity.AddScript<Ranked>();
        entity.AddScript<Ordinary>();
    }
    scene.GetRegistry().Sort<Number>([](const Number& a, const Number& b) { return a.value < b.value; });
    std::vector<int> order;
    scene.GetEvents().Subscribe<Number>([&](const Number& n) { order.push_back(n.value); }).Detach();
    scene.Update(0.02);
    CHECK(order == std::vector{1, 2, 3});
    CHECK(scene.GetRegistry().Count<Tag>() == 3);
}
