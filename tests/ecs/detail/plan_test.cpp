// Plans, and how a cursor uses them.
#include "../../support/work.hpp"

#include <troupe/ecs/detail/runtime_query.hpp>

#include <vector>

using namespace troupe;
using namespace test;

namespace {

constexpr std::size_t Crowd = 6000;

/// Movers whose pools are in step, or each in an order of its own.
struct Movers {
    explicit Movers(bool shuffled) {
        registry.Create(ids, Position{});
        shuffled ? Shuffle(ids, random) : void();
        for (const EntityId id : ids) {
            registry.Add<Velocity>(id);
        }
    }

    detail::WorkCounts Loop() {
        return WorkOf(registry, [this] { visited = registry.View<Position, Velocity, Without<Tag>>().Count(); });
    }

    void ToggleTags(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            Toggle<Tag>(registry, ids[random.Below(ids.size())]);
        }
    }

    Random random{3};
    Registry registry;
    std::vector<EntityId> ids = std::vector<EntityId>(Crowd);
    std::size_t visited = 0;
};

} // namespace

TEST_CASE("a loop over pools that have not changed searches nothing, and takes a batch for each page") {
    for (const bool shuffled : {false, true}) {
        Movers world(shuffled);
        CHECK(world.Loop().scanned >= Crowd);
        world.registry.Add<Number>(world.ids[0]);
        const detail::WorkCounts again = world.Loop();
        CHECK(again.scanned + again.rechecked == 0);
        CHECK(again.batches == 3);
        CHECK(world.visited == Crowd);
    }
}

TEST_CASE("after some changes a loop looks at those entities alone") {
    for (const bool shuffled : {false, true}) {
        for (const std::size_t changes : {3U, 400U}) {
            Movers world(shuffled);
            world.ToggleTags(Crowd / 4);
            for (int warmUp = 0; warmUp < 3; ++warmUp) {
                world.ToggleTags(changes);
                world.Loop();
            }
            world.ToggleTags(changes);
            const detail::WorkCounts work = world.Loop();
            CHECK(work.scanned == 0);
            CHECK(work.rechecked <= changes);
            CHECK(world.visited == Crowd - world.registry.Count<Tag>());
            detail::WorldOf(world.registry).Validate();
        }
    }
}

TEST_CASE("an entity that changed in several pools is looked at once") {
    Movers world(false);
    world.Loop();
    world.registry.Destroy(world.ids[100]);
    const EntityId born = world.registry.Create();
    world.registry.Add<Position>(born);
    world.registry.Add<Velocity>(born);
    const detail::WorkCounts work = world.Loop();
    CHECK(work.rechecked == 1);
    CHECK(work.batches == 3); // the run that was cut is whole again
}

TEST_CASE("after very many changes a loop searches afresh") {
    Movers world(false);
    for (int round = 0; round < 3; ++round) {
        world.ToggleTags(Crowd);
        CHECK(world.Loop().rechecked == 0);
    }
}

TEST_CASE("entities that have come into line are runs again") {
    Movers world(false);
    for (std::size_t i = 0; i < Crowd; i += 2) {
        world.registry.Add<Tag>(world.ids[i]);
    }
    for (std::size_t i = 0; i < Crowd + 400; i += 2) {
        world.registry.Remove<Tag>(world.ids[i % Crowd]);
        i % 4 == 0 ? (void)world.Loop() : void();
    }
    detail::World& parts = detail::WorldOf(world.registry);
    detail::CursorFor<detail::SpecOf<EntityId, Position, Velocity, Without<Tag>>> loop(parts);
    std::size_t runs = 0;
    while (loop.cursor.Next(loop.cursor.batch.count)) {
        runs += loop.cursor.batch.offsets == nullptr ? 1U : 0U;
    }
    CHECK(runs == 3);
}

TEST_CASE("a body that changes only its own entity keeps its batch") {
    Movers world(true);
    const auto cull = [&](std::uint32_t every) {
        world.registry.Each([&](EntityId id, Position&, Velocity&) {
            id.GetIndex() % every == 7 ? world.registry.Destroy(id) : void();
        });
    };
    cull(101);
    cull(103);
    CHECK(WorkOf(world.registry, [&] { cull(107); }).scanned == 0);
}

TEST_CASE("taking the first match again and again does not search the rest") {
    Movers world(false);
    std::size_t taken = 0;
    const detail::WorkCounts work = WorkOf(world.registry, [&] {
        for (std::size_t i = 0; i < Crowd; ++i) {
            for (const auto& row : world.registry.View<Velocity>()) {
                taken += world.registry.Remove<Velocity>(std::get<0>(row)) ? 1U : 0U;
                break;
            }
        }
    });
    CHECK(taken == Crowd);
    CHECK(work.scanned + work.rechecked < 4 * Crowd);
}

TEST_CASE("a few matches in a large sorted pool are found from the small pool's side, in the sorted order") {
    Movers world(true);
    for (const std::size_t i : {10U, 20U, 30U}) {
        world.registry.Add<Tag>(world.ids[i]);
        world.registry.Get<Position>(world.ids[i]).x = -static_cast<float>(i);
    }
    world.registry.Sort<Position>([](const Position& a, const Position& b) { return a.x < b.x; });
    const detail::WorkCounts work = WorkOf(world.registry, [&] {
        CHECK(OrderOf<Tag, Position>(world.registry) == std::vector{world.ids[30], world.ids[20], world.ids[10]});
    });
    CHECK(work.scanned == 0);
    CHECK(work.rechecked == 3);
}

TEST_CASE("a loop visits the same entities in the same order, whatever earlier loops left in its plan") {
    for (std::uint64_t seed = 0; seed < Seeds(4); ++seed) {
        const auto play = [seed](bool reads) {
            Movers world(seed % 2 == 0);
            Random random(seed);
            std::vector<EntityId> order;
            for (int round = 0; round < 6; ++round) {
                world.ToggleTags(round % 2 == 0 ? 40 : 2);
                reads ? (void)world.Loop() : void();
                world.ToggleTags(2);
                world.registry.View<Position, Velocity, Without<Tag>>().Each([&](EntityId id, auto&...) {
                    order.push_back(id);
                    world.ToggleTags(random.OneIn(10) ? 1 : 0);
                    reads&& order.size() % 2000 == 0 ? (void)world.Loop() : void();
                });
            }
            return order;
        };
        CHECK(play(true) == play(false));
    }
}

TEST_CASE("a run-time query keeps the rules of a loop") {
    Registry registry;
    std::vector<EntityId> ids(5);
    registry.Create(ids, Number{1});
    detail::World& world = detail::WorldOf(registry);
    registry.Remove<Number>(ids[2]);
    world.SetDisabled(ids[1].GetIndex(), true);
    std::vector<EntityId> seen;
    int sum = 0;
    for (detail::RuntimeQuery query(world, *world.pools.Find<Number>(), detail::Owner::Disabled); query.Next();) {
        seen.push_back(query.Id());
        sum += static_cast<Number*>(query.Address())->value;
        if (seen.size() == 1) {
            registry.Add<Number>(registry.Create(), 100); // where the third was
            registry.Destroy(ids[3]);
            registry.AddOrReplace<Number>(ids[4], 10);
        }
    }
    CHECK(seen == std::vector{ids[0], ids[4]});
    CHECK(sum == 11);
}

TEST_CASE("a run-time query looks ahead only to its own matches") {
    for (const std::size_t gap : {std::size_t{3}, std::size_t{700}}) {
        Registry registry;
        std::vector<EntityId> ids(3000);
        registry.Create(ids, Number{1});
        for (std::size_t i = 0; i < ids.size(); i += gap) {
            registry.Remove<Number>(ids[i]);
        }
        detail::World& world = detail::WorldOf(registry);
        std::vector<const void*> visited;
        std::vector<const void*> foreseen;
        for (detail::RuntimeQuery query(world, *world.pools.Find<Number>()); query.Next();) {
            visited.push_back(query.Address());
            foreseen.push_back(query.Ahead(2));
        }
        std::size_t exact = 0;
        for (std::size_t i = 0; i < visited.size(); ++i) {
            const auto is = [&](std::size_t on) { return i + on < visited.size() && foreseen[i] == visited[i + on]; };
            REQUIRE((is(0) || is(1) || is(2)));
            exact += is(2) ? 1U : 0U;
        }
        CHECK(exact > visited.size() * 9 / 10);
    }
}

TEST_CASE("Validate notices a part that disagrees with another") {
    Movers world(false);
    detail::World& parts = detail::WorldOf(world.registry);
    detail::Pool& pool = *parts.pools.Find<Velocity>();
    world.Loop();
    parts.Validate();
    auto& word = const_cast<detail::Owner&>(*pool.Owners(5)); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    const detail::Owner right = word;
    word = detail::Owner::Living(6, 0);
    CHECK_MISUSE("the sparse index leads to each living word", parts.Validate());
    word = detail::Owner::Living(5, detail::Owner::Disabled);
    CHECK_MISUSE("a component is disabled with its entity", parts.Validate());
    word = right;
    auto& position = pool.Index().At(5);
    position = 6;
    CHECK_MISUSE("a plan lists what a scan finds", parts.queries.Validate(parts.entities, parts.clock.now));
    position = 5;
}
