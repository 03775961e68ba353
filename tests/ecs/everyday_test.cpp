#include "../support/support.hpp"

#include <troupe/ecs.hpp>

#include <algorithm>
#include <any>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// Five entities with a Number from 0 to 4. The odd ones have a Position too.
struct Five {
    Five() {
        for (int i = 0; i < 5; ++i) {
            ids.push_back(registry.Create());
            registry.Add<Number>(ids.back(), i);
            i % 2 != 0 ? (void)registry.Add<Position>(ids.back(), i, 0) : void();
        }
    }

    std::string Order() const {
        std::string order;
        registry.Each([&](const Number& n) { order += std::to_string(n.value); });
        return order;
    }

    Registry registry;
    std::vector<EntityId> ids;
};

void Forget(EntityId& id) {
    id = {};
}

} // namespace

TEST_CASE("Add builds an aggregate as braces do, whichever of its numbers would narrow") {
    struct Tuning {
        float weight;
        std::any extra;
        std::variant<int, double> either;
        std::optional<float> maybe;
        std::uint8_t level;
    };
    Registry registry;
    const Tuning& tuning = registry.Add<Tuning>(registry.Create(), 1, 7, 2, 3, 200);
    CHECK(tuning.weight == 1);
    REQUIRE(std::any_cast<int>(&tuning.extra) != nullptr);
    CHECK(std::any_cast<int>(tuning.extra) == 7);
    CHECK(std::get<int>(tuning.either) == 2);
    CHECK(tuning.maybe == 3.0F);
    CHECK(tuning.level == 200);
    CHECK_MISUSE("300 does not fit", registry.Add<Tuning>(registry.Create(), 1, 7, 2, 3, 300));
}

TEST_CASE("Add falls back on braces for a class whose constructor takes a list") {
    struct Path : std::vector<int> {
        using vector::vector;
        virtual ~Path() = default;
        Path(Path&&) = default;
    };
    Registry registry;
    CHECK(registry.Add<Path>(registry.Create(), 1, 2, 3).size() == 3);
}

TEST_CASE_FIXTURE(Five, "Get gives several components at once, and names the one that is missing") {
    auto [number, position] = registry.Get<Number, Position>(ids[1]);
    position.y = static_cast<float>(++number.value);
    CHECK(registry.Get<Position>(ids[1]).y == 2);
    CHECK_MISUSE("Position", registry.Get<Number, Position>(ids[0]));
}

TEST_CASE_FIXTURE(Five, "Set assigns in place and unobserved, and adds what is absent") {
    int added = 0;
    int removed = 0;
    const Subscription onAdd = registry.OnAdd<Position>([&](EntityId, Position&) { ++added; });
    const Subscription onRemove = registry.OnRemove<Position>([&](EntityId, Position&) { ++removed; });
    const Position& kept = registry.Get<Position>(ids[1]);
    CHECK(&registry.Set<Position>(ids[1], 5, 6) == &kept);
    CHECK(registry.Set<Position>(ids[1], kept.y, kept.x).y == 5);
    CHECK(added + removed == 0);
    CHECK(registry.Set<Position>(ids[0], {.y = 9}).y == 9);
    CHECK(added == 1);
    registry.Destroy(ids[0]);
    CHECK_MISUSE("Set<", registry.Set<Position>(ids[0]));
}

TEST_CASE_FIXTURE(Five, "GetOrAdd builds nothing if the entity has the component") {
    CHECK(registry.GetOrAdd<Counted>(ids[0], 4).Value() == 4);
    CHECK(registry.GetOrAdd<Counted>(ids[0], 5).Value() == 4);
    CHECK(Counted::living == 1);
    CHECK_MISUSE("GetOrAdd<", registry.GetOrAdd<Counted>(EntityId()));
}

TEST_CASE_FIXTURE(Five, "RemoveAll tells the observers, even if they destroy entities, and leaves the rest") {
    const Subscription observer = registry.OnRemove<Number>([&](EntityId, Number& n) {
        if (n.value == 0) {
            registry.Destroy(ids[2]);
        }
    });
    CHECK(registry.RemoveAll<Number, Velocity>() == 4);
    CHECK(registry.Count<Number>() == 0);
    CHECK(registry.Size() == 4);
    CHECK(registry.Count<Position>() == 2);
}

TEST_CASE_FIXTURE(Five, "a resource that is removed in a loop stays in memory until it ends") {
    const Counted& first = registry.EmplaceResource<Counted>(1);
    registry.Each([&](const Position&) {
        CHECK(registry.RemoveResource<Counted>());
        CHECK(registry.TryGetResource<Counted>() == nullptr);
        registry.EmplaceResource<Counted>(2);
        CHECK(first.Value() == 1);
    });
    CHECK(Counted::living == 1);
    CHECK(registry.RemoveResource<Counted>());
    CHECK(Counted::living == 0);
    CHECK_FALSE(registry.RemoveResource<Counted>());

    const Number bound{3};
    registry.BindResource(bound);
    CHECK(registry.RemoveResource<Number>());
    CHECK(registry.TryGetResource<const Number>() == nullptr);
}

TEST_CASE_FIXTURE(Five, "an index or an integer finds only a living entity") {
    registry.Destroy(ids[3]);
    CHECK(registry.FindByIndex(ids[2].GetIndex()) == ids[2]);
    CHECK_FALSE(registry.FindByIndex(ids[3].GetIndex()));
    CHECK_FALSE(registry.FindByIndex(~std::uint32_t{0}));
    CHECK(EntityId::FromInteger(ids[4].ToInteger()) == ids[4]);
    CHECK(EntityId().ToInteger() == 0);
    // It has the generation of the free slot.
    CHECK_FALSE(registry.IsAlive(EntityId::FromInteger(ids[3].ToInteger() + (std::uint64_t{1} << 32U))));
}

TEST_CASE_FIXTURE(Five, "a range-for gives an id, or names for the id and the components, however it is declared") {
    const auto view = registry.View<Number, const Position>();
    int sum = 0;
    for (const EntityId id : view) {
        sum += view.Get<Number>(id).value;
    }
    for (auto& row : view) {
        sum += registry.Get<Number>(row).value;
    }
    for (auto& [id, number, position] : view) {
        sum += number.value++;
    }
    for (auto&& [id, number, position] : view) {
        Forget(id);
        CHECK_FALSE(id);
    }
    CHECK(sum == 12);
    CHECK(Order() == "02244");
    static_assert(std::is_same_v<decltype(view.Get<Position>(ids[1])), const Position&>);
    static_assert(std::is_same_v<decltype(std::as_const(registry).View<Number>().Get<Number>(ids[1])), const Number&>);
}

TEST_CASE_FIXTURE(Five, "a view serves the standard algorithms") {
    const auto view = registry.View<const Number>();
    const auto value = [](const auto& row) { return std::get<1>(row).value; };
    static_assert(std::forward_iterator<decltype(view.begin())>);
    CHECK(std::ranges::distance(view) == 5);
    CHECK(std::ranges::count_if(view, [&](EntityId id) { return registry.Has<Position>(id); }) == 2);
    CHECK(EntityId(*std::ranges::find(view, 3, value)) == ids[3]);
    CHECK(EntityId(*std::ranges::max_element(registry.View<const Number>(), {}, value)) == ids[4]);
    CHECK(EntityId(std::ranges::max(view, {}, value)) == ids[4]);
    CHECK(std::vector<EntityId>(view.begin(), view.end()) == ids);
    CHECK(Order() == "01234");
    registry.Add<Counted>(ids[0]);
    registry.Destroy(ids[0]);
    CHECK(Counted::living == 0); // so no iterator still holds the registry
    CHECK_MISUSE("at the end of the view", *view.end());
}

TEST_CASE_FIXTURE(Five, "a Sort under a loop is done with its comparator's locals when it returns") {
    const auto sortAround = [this](int eye) {
        const std::vector<int> local{eye};
        registry.Sort<Number>([&](const Number& a, const Number& b) {
            return std::max(a.value - local[0], local[0] - a.value) < std::max(b.value - local[0], local[0] - b.value);
        });
    };
    {
        const DeferScope scope = registry.Defer();
        sortAround(2);
        CHECK(Order() == "01234");
        registry.Destroy(ids[1]);
        registry.Add<Number>(registry.Create(), 2);
    }
    CHECK(Order() == "23042"); // what came after the call is last
}

TEST_CASE_FIXTURE(Five, "sorts that wait are stable in the order of their calls, with captures or without") {
    {
        const DeferScope scope = registry.Defer();
        registry.Sort<Number>([](const Number& a, const Number& b) { return a.value > b.value; });
        registry.Compact();
        registry.Sort<Number>([](const Number& a, const Number& b) { return a.value > b.value; });
        registry.Sort<Number>([by = 2](const Number& a, const Number& b) { return a.value % by < b.value % by; });
    }
    CHECK(Order() == "42031");
    const DeferScope scope = registry.Defer();
    CHECK_MISUSE("being moved or compared", registry.Sort<Number>([this](const Number&, const Number&) {
        return static_cast<bool>(registry.Create());
    }));
}
