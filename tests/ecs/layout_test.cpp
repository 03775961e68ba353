// Compact, Sort, and the closing of holes.
#include "../support/work.hpp"

#include <troupe/ecs.hpp>

#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// Every mix of Position, Velocity and Tag, with each pool in an order of its own.
std::vector<EntityId> Scramble(Registry& registry, std::size_t size) {
    std::vector<EntityId> ids(size);
    registry.Create(ids);
    Random random(7);
    for (std::size_t i = 0; i < size; ++i) {
        registry.Add<Counted>(ids[i], static_cast<int>(i));
        registry.AddOrReplace<Position>(ids[random.Below(size)]);
        registry.AddOrReplace<Velocity>(ids[random.Below(size)]);
        registry.AddOrReplace<Tag>(ids[random.Below(size)]);
    }
    return ids;
}

std::string Order(Registry& registry) {
    std::string order;
    registry.Each([&](const Tag&, const Number& n) { order += std::to_string(n.value); });
    return order;
}

constexpr auto ByTens = [](const Number& a, const Number& b) { return a.value / 10 < b.value / 10; };

/// Its move fails on demand.
struct Clumsy {
    explicit Clumsy(int value) : counted(value) {}
    Clumsy(Clumsy&& other) noexcept(false) : counted(other.counted.Value()) {
        if (--movesLeft == 0) {
            throw Accident();
        }
    }

    Counted counted;
    static inline int movesLeft = 0;
};

} // namespace

TEST_CASE("Compact makes every view a few long runs at once, and loses nothing") {
    Registry registry;
    const std::vector<EntityId> ids = Scramble(registry, 1500);
    const std::size_t movers = registry.View<Position, Velocity>().Count();
    CHECK(SpansOf<Position, Velocity>(registry) > 300);
    registry.Compact();
    CHECK(SpansOf<Position, Velocity>(registry) <= 2);
    CHECK(SpansOf<Counted, Velocity>(registry) <= 4);
    CHECK(SpansOf<Position, Without<Tag>>(registry) <= 2);
    CHECK(SpansOf<Counted, Position*, Tag>(registry) <= 4);
    CHECK(registry.View<Position, Velocity>().Count() == movers);
    std::size_t right = 0;
    registry.Each(
        [&](EntityId id, const Counted& c) { right += ids[static_cast<std::size_t>(c.Value())] == id ? 1U : 0U; });
    CHECK(right == ids.size());
    CHECK(Counted::living == 1500);
}

TEST_CASE("the same calls give the same order, on every run and compiler") {
    Registry registry;
    const std::vector<EntityId> ids = Scramble(registry, 300);
    std::uint32_t hash = 0;
    const auto take = [&] {
        registry.Each([&](EntityId id, const Position&, const Velocity&) { hash = hash * 31 + id.GetIndex(); });
    };
    take();
    for (std::size_t i = 0; i < ids.size(); i += 3) {
        registry.Destroy(ids[i]);
    }
    Scramble(registry, 50);
    take();
    registry.Compact();
    take();
    CHECK(hash == 2856799122U); // a change here changes the outcome of players' recordings
}

TEST_CASE("Sort is stable, leads the loops that require its type, and waits for a loop to end") {
    Registry registry;
    for (const int value : {31, 12, 99, 30, 11, 20}) {
        const EntityId id = registry.Create();
        registry.Add<Number>(id, value);
        if (value != 99) {
            registry.Add<Tag>(id);
        }
    }
    registry.Each([&](const Number& n) {
        const int before = n.value;
        registry.Sort<Number>(ByTens);
        CHECK(n.value == before);
        CHECK(Order(registry) == "3112301120");
    });
    CHECK(Order(registry) == "1211203130");
}

TEST_CASE("Compact waits for a loop to end") {
    Registry registry;
    Scramble(registry, 200);
    {
        const DeferScope scope = registry.Defer();
        registry.Compact();
        CHECK(SpansOf<Position, Velocity>(registry) > 10);
    }
    CHECK(SpansOf<Position, Velocity>(registry) <= 2);
}

TEST_CASE("a comparison that is no order, throws, or changes the registry loses nothing") {
    Registry registry;
    Scramble(registry, 200);
    const std::size_t count = registry.Count<Position>();
    registry.Sort<Position>([](const Position&, const Position&) { return true; });
    CHECK_THROWS_AS(registry.Sort<Position>([](const Position&, const Position&) -> bool { throw Accident(); }),
                    Accident);
    CHECK_MISUSE("being moved or compared", registry.Sort<Position>([&](const Position&, const Position&) {
        return static_cast<bool>(registry.Create());
    }));
    CHECK(registry.View<Position>().Count() == count);
    CHECK(registry.Create());
}

TEST_CASE("a move that throws leaves every component with its entity") {
    Registry registry;
    std::vector<EntityId> ids(50);
    registry.Create(ids);
    for (int i = 49; i >= 0; --i) {
        registry.Add<Clumsy>(ids[static_cast<std::size_t>(i)], i);
    }
    Clumsy::movesLeft = 20;
    CHECK_THROWS_AS(registry.Compact(), Accident);
    for (int pass = 0; pass < 2; ++pass) {
        int right = 0;
        registry.Each([&](EntityId id, const Clumsy& c) {
            right += ids[static_cast<std::size_t>(c.counted.Value())] == id ? 1 : 0;
        });
        CHECK(right == 50);
        CHECK(Counted::living == 50);
        registry.Compact();
    }
}

TEST_CASE("a pool that is mostly holes closes them, and keeps its order") {
    Registry registry;
    std::vector<EntityId> ids;
    for (int i = 0; i < 10'000; ++i) {
        ids.push_back(registry.Create());
        registry.Add<Number>(ids.back(), i / 1000);
        registry.Add<Tag>(ids.back());
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        registry.Destroy(i % 1000 != 0 ? ids[i] : EntityId{});
    }
    CHECK(Order(registry) == "0123456789");
    CHECK(detail::WorldOf(registry).pools.Find<Number>()->Extent() < 200);
}

TEST_CASE("the latest Sort leads, and one that throws does not hold up the next") {
    Registry registry;
    for (const int value : {30, 10, 20}) {
        const EntityId id = registry.Create();
        registry.Add<Number>(id, value);
        registry.Add<Tag>(id);
    }
    registry.Sort<Tag>([](Tag, Tag) { return false; });
    const auto sortTwice = [&] {
        const DeferScope scope = registry.Defer();
        registry.Sort<Tag>([](Tag, Tag) -> bool { throw Accident(); });
        registry.Sort<const Number>(ByTens);
    };
    CHECK_THROWS_AS(sortTwice(), Accident);
    CHECK(Order(registry) == "102030");
}
