// What sorting, clearing and compacting cost.
#include "../../support/test_memory.hpp"
#include "../../support/work.hpp"

#include <algorithm>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

TEST_CASE("a sort compares little where little is out of order, and allocates only the first time") {
    constexpr std::size_t size = 5000;
    TestMemory memory;
    Registry registry(memory);
    std::vector<EntityId> ids(size);
    registry.Create(ids, Number{}, Counted{});
    Random random(1);
    const auto comparisons = [&](std::size_t disturbance) {
        for (std::size_t i = 0; i < size; ++i) {
            registry.Get<Number>(ids[i]).value = static_cast<int>(i + random.Below(disturbance));
        }
        std::size_t count = 0;
        registry.Sort<Number>([&](const Number& a, const Number& b) { return ++count, a.value < b.value; });
        std::vector<int> values;
        registry.Each(
            [&](EntityId id, const Number& n) { values.push_back(&n == &registry.Get<Number>(id) ? n.value : -1); });
        CHECK(std::is_sorted(values.begin(), values.end()));
        return count;
    };
    CHECK(comparisons(1) == size - 1);
    CHECK(comparisons(4) < 2 * size);
    CHECK(comparisons(100 * size) < 16 * size);
    const std::size_t requests = memory.requests;
    comparisons(100 * size);
    comparisons(4);
    CHECK(memory.requests == requests);
}

TEST_CASE("Clear ends whole pools at once, unless user code must run") {
    Registry registry;
    std::vector<EntityId> ids(500);
    const auto cleared = [&] {
        registry.Create(ids, Position{}, Number{});
        const std::uint64_t count = WorkOf(registry, [&] { registry.Clear(); }).bulkCleared;
        detail::WorldOf(registry).Validate();
        CHECK(registry.Size() + registry.View<Position>().Count() == 0);
        CHECK_FALSE(registry.IsAlive(ids[7]));
        return count;
    };
    CHECK(cleared() == 500);
    registry.Add<Counted>(registry.Create());
    CHECK(cleared() == 0);
    CHECK(Counted::living == 0);
    int observed = 0;
    const Subscription observer = registry.OnRemove<Number>([&](EntityId, Number&) { ++observed; });
    CHECK(cleared() == 0);
    CHECK(observed == 500);
}

TEST_CASE("Compact gives back the memory of what has gone, and no dead id returns") {
    TestMemory memory;
    Registry registry(memory);
    std::vector<EntityId> ids(40'000);
    registry.Create(ids, Position{}, Counted{});
    CHECK(registry.View<Position, Counted>().Count() == ids.size());
    const std::size_t full = memory.bytesHeld;
    registry.Clear();
    registry.Compact();
    CHECK(memory.bytesHeld < full / 50);
    std::vector<EntityId> later(ids.size());
    registry.Create(later);
    CHECK(std::none_of(ids.begin(), ids.end(), [&](EntityId id) { return registry.IsAlive(id); }));
}
