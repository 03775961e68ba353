// When a layout moves components, and when it leaves them alone.
#include "../../support/test_memory.hpp"
#include "../../support/work.hpp"

#include <array>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

template <int N>
struct Extra {
    int value = 0;
};

template <int N>
struct Mark {};

struct Heavy {
    std::array<char, 1024> bytes{};
};

struct Rooted {
    Rooted() = default;
    Rooted(Rooted&&) = delete;
};

/// Calls `visit(Type<N>{})` for each bit that is set.
template <template <int> class Type, int Count, class Visit>
void ForEachBit(std::size_t bits, Visit visit) {
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (((bits >> N & 1U) != 0 ? visit(Type<N>{}) : void()), ...);
    }(std::make_integer_sequence<int, Count>{});
}

/// Every entity has a Position and, by the bits of its kind, a Velocity and some extras.
struct Town {
    explicit Town(std::size_t kindCount = 4, std::size_t size = 2000) : kinds(kindCount) { Grow(size); }

    EntityId Spawn(std::size_t kind) {
        const EntityId id = registry.Create();
        registry.Add<Position>(id, static_cast<float>(random.Below(10'000)));
        kind % 2 == 0 ? (void)registry.Add<Velocity>(id) : void();
        ForEachBit<Extra, 9>(kind / 2, [&](auto extra) { registry.Add<decltype(extra)>(id); });
        return id;
    }

    void Grow(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            ids.push_back(Spawn(random.Below(kinds)));
        }
    }

    void Churn(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            EntityId& id = Any();
            registry.Destroy(id);
            id = Spawn(random.Below(kinds));
        }
    }

    template <class Change>
    detail::WorkCounts Play(int frames, Change change) {
        return WorkOf(registry, [&] {
            for (int frame = 0; frame < frames; ++frame) {
                change();
                detail::WorldOf(registry).Tidy();
            }
            detail::WorldOf(registry).Validate();
        });
    }
    detail::WorkCounts Play(int frames) {
        return Play(frames, [] {});
    }

    void SortByX() {
        registry.Sort<Position>([](const Position& a, const Position& b) { return a.x < b.x; });
    }

    EntityId& Any() { return ids[random.Below(ids.size())]; }
    std::size_t Spans() { return SpansOf<Position, Velocity>(registry); }

    std::size_t kinds;
    Random random{5};
    TestMemory memory;
    Registry registry{memory};
    std::vector<EntityId> ids;
};

} // namespace

TEST_CASE("tidying makes long runs a little at a time, and then does nothing") {
    Town town;
    CHECK(town.Spans() > 400);
    CHECK(town.Play(1).moved < 3000);
    town.Play(10);
    CHECK(town.Spans() <= 4);
    const detail::WorkCounts later = town.Play(600);
    CHECK(later.moved + later.layouts == 0);
}

TEST_CASE("under churn only those that changed are moved, runs stay whole, and nothing is allocated") {
    Town town;
    const auto churn = [&] {
        CHECK(town.Spans() <= 4);
        town.Churn(10);
    };
    town.Play(10);
    town.Play(20, churn);
    const std::size_t requests = town.memory.requests;
    const detail::WorkCounts work = town.Play(50, churn);
    CHECK(work.layouts == 0);
    CHECK(work.moved < 50 * 10 * 4);
    CHECK(town.memory.requests == requests);
}

TEST_CASE("a world that has outgrown its seats gets new ones, and ever less often if it keeps on") {
    Town town;
    town.Play(10);
    town.Grow(800);
    CHECK(town.Play(40).layouts == 1);
    CHECK(town.Spans() <= 4);
    CHECK(town.Play(200, [&] { town.Grow(30); }).layouts <= 2);
}

TEST_CASE("a type that comes into use is grouped") {
    Town town;
    town.Play(10);
    for (int i = 0; i < 600; ++i) {
        town.registry.AddOrReplace<Number>(town.Any());
    }
    town.Play(80);
    CHECK(SpansOf<Position, Number>(town.registry) <= 6);
}

TEST_CASE("a type that is often switched moves nothing, until it has been calm for long") {
    Town town(2);
    for (int i = 0; i < 1000; ++i) {
        town.registry.AddOrReplace<Tag>(town.Any());
        town.registry.AddOrReplace<Number>(town.Any());
    }
    const auto toggle = [&] {
        Toggle<Tag>(town.registry, town.Any());
        for (int i = 0; i < 20; ++i) {
            Toggle<Number>(town.registry, town.Any());
        }
    };
    town.Play(60, toggle);
    CHECK(town.Play(100, toggle).moved == 0);
    CHECK(town.Spans() <= 4);
    town.Play(400);
    CHECK(SpansOf<Position, With<Tag>>(town.registry) <= 10);
}

TEST_CASE("twenty tags at random are left out of the groups, and switching them moves and allocates nothing") {
    Town town;
    for (const EntityId id : town.ids) {
        ForEachBit<Mark, 20>(town.random.Below(1U << 20),
                             [&](auto mark) { Toggle<decltype(mark)>(town.registry, id); });
    }
    town.Play(7);
    CHECK(town.Spans() <= 4);
    const auto frame = [&] {
        for (int i = 0; i < 5; ++i) {
            ForEachBit<Mark, 20>(std::size_t{1} << town.random.Below(20),
                                 [&](auto mark) { Toggle<decltype(mark)>(town.registry, town.Any()); });
        }
        CHECK(town.registry.View<Position, With<Mark<3>>>().Count() == town.registry.Count<Mark<3>>());
    };
    town.Play(50, frame);
    const std::size_t requests = town.memory.requests;
    const detail::WorkCounts work = town.Play(300, frame);
    CHECK(work.moved + work.layouts == 0);
    CHECK(town.memory.requests == requests);
}

TEST_CASE("a large component is not moved for another type's sake") {
    Town town;
    std::vector<const Heavy*> places(300);
    for (std::size_t i = 0; i < 300; ++i) {
        places[i] = &town.registry.Add<Heavy>(town.ids[i]);
    }
    town.Play(10);
    CHECK(town.Spans() <= 4);
    std::size_t stayed = 0;
    for (std::size_t i = 0; i < 300; ++i) {
        stayed += &town.registry.Get<Heavy>(town.ids[i]) == places[i] ? 1U : 0U;
    }
    CHECK(stayed == 300);
}

TEST_CASE("groups that are too small to make runs are not tidied, nor counted again and again") {
    Town town(1024);
    const detail::WorkCounts work = town.Play(200, [&] { town.Churn(2); });
    CHECK(work.moved == 0);
    CHECK(work.layouts == 1);
}

TEST_CASE("tidying rests under heavy churn, and comes back afterwards") {
    Town town;
    const auto churn = [&] { town.Churn(100); };
    town.Play(16, churn);
    CHECK(town.Play(30, churn).moved == 0);
    town.Play(40);
    CHECK(town.Spans() <= 4);
}

TEST_CASE("a world of one kind stays in step with no help, until it is no longer of one kind") {
    Town town(1);
    town.Play(10);
    CHECK(town.Play(100, [&] { town.Churn(20); }).layouts == 0);
    CHECK_FALSE(detail::WorldOf(town.registry).pools.Find<Position>()->IsTracked());
    CHECK(town.Spans() <= 2);
    town.kinds = 2;
    town.Play(100, [&] { town.Churn(20); });
    town.Play(100);
    CHECK(town.Spans() <= 4);
}

TEST_CASE("Compact is not undone by the next frames") {
    Town town;
    town.registry.Compact();
    CHECK(town.Play(100).moved == 0);
}

TEST_CASE("after one Sort the other pools follow it, for good") {
    Town town;
    for (const EntityId id : town.ids) {
        town.registry.Add<Number>(id);
    }
    town.Play(10);
    town.SortByX();
    const std::vector<EntityId> sorted = OrderOf<Position>(town.registry);
    town.Play(500);
    CHECK(OrderOf<Position, Number>(town.registry) == sorted);
    CHECK(SpansOf<Position, Number>(town.registry) <= 2);
    CHECK(SpansOf<Velocity, Extra<0>>(town.registry) <= 2);
    town.Play(50, [&] {
        town.registry.Destroy(town.Any());
        town.registry.Add<Number>(town.Spawn(0));
    });
    CHECK(SpansOf<Position, Number>(town.registry) <= 4);
}

TEST_CASE("no pool chases one that is sorted anew in each frame") {
    Town town(1);
    const auto shuffle = [&] {
        town.registry.Get<Position>(town.Any()).x = static_cast<float>(town.random.Below(10'000));
        town.SortByX();
    };
    town.Play(60, shuffle);
    CHECK(town.Play(60, shuffle).moved == 0);
}

TEST_CASE("reading changes no order, whatever else happens") {
    for (std::uint64_t seed = 0; seed < Seeds(3); ++seed) {
        const auto play = [seed](bool reads) {
            Town town(seed % 3 == 0 ? 2 : 8, 0);
            Registry& registry = town.registry;
            if (reads) { // so that the pools are made in another order
                (void)OrderOf<Tag, Rooted, Extra<1>, Counted, Velocity>(registry);
            }
            town.Grow(600);
            Random random(seed);
            std::vector<EntityId> orders;
            for (int period = 0; period < 12; ++period) {
                const std::size_t mood = random.Below(8);
                mood == 0 ? town.SortByX() : mood == 1 ? registry.Compact() : town.Grow(mood == 2 ? 200 : 0);
                for (int frame = 0; frame < 10; ++frame) {
                    town.Play(2, [&] {
                        town.Churn(mood == 3 ? 40 : 3);
                        mood % 2 == 0 ? Toggle<Tag>(registry, town.Any()) : Toggle<Counted>(registry, town.Any());
                        for (std::size_t i = 0; i < (frame == 0 && mood > 5 ? 200U : 0U); ++i) {
                            registry.AddOrReplace<Rooted>(town.Any());
                        }
                    });
                    if (reads) {
                        (void)OrderOf<>(registry), (void)OrderOf<Position, Velocity*, Without<Tag>>(registry);
                    }
                }
                for (const auto& order : {OrderOf<Position, Velocity>(registry), OrderOf<Counted>(registry)}) {
                    orders.insert(orders.end(), order.begin(), order.end());
                }
            }
            return orders;
        };
        CHECK(play(true) == play(false));
    }
}
