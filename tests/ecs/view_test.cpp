#include "../support/support.hpp"

#include <troupe/ecs.hpp>

#include <functional>
#include <iterator>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// Entities numbered from 0, each with a Number and a Counted.
struct Row {
    explicit Row(int size) {
        for (int i = 0; i < size; ++i) {
            ids.push_back(Spawn(i));
        }
    }

    EntityId Spawn(int value) {
        const EntityId id = registry.Create();
        registry.Add<Number>(id, value);
        registry.Add<Counted>(id, value);
        return id;
    }

    /// Loops in one of the three ways, and returns the numbers visited.
    std::string Visit(int way, const std::function<void(EntityId, int)>& action) {
        std::string seen;
        const auto body = [&](EntityId id, const Number& n, const Counted& c) {
            const int value = n.value;
            seen += std::to_string(value);
            action(id, value);
            CHECK(n.value == value);
            CHECK(c.Value() == value);
        };
        if (way == 0) {
            registry.Each(body);
        } else if (way == 1) {
            registry.View<const Number, const Counted>().Each(body);
        } else {
            for (auto [id, n, c] : registry.View<const Number, const Counted>()) {
                body(id, n, c);
            }
        }
        return seen;
    }

    Registry registry;
    std::vector<EntityId> ids;
};

/// Checks what a loop over five entities visits, in each way of looping.
void CheckVisits(const std::string& expected, const std::function<void(Row&, EntityId, int)>& action) {
    for (int way = 0; way < 3; ++way) {
        Row row(5);
        CHECK(row.Visit(way, [&](EntityId id, int value) { action(row, id, value); }) == expected);
        CHECK(static_cast<std::size_t>(Counted::living) == row.registry.Count<Counted>());
    }
}

int freeFunctionSum = 0;
void FreeFunction(const Number& n) {
    freeFunctionSum += n.value;
}

} // namespace

TEST_CASE("the parameters are the query") {
    Row row(6);
    Registry& registry = row.registry;
    for (const std::size_t i : {1U, 2U, 4U}) {
        registry.Add<Position>(row.ids[i]);
    }
    registry.Add<Tag>(row.ids[2]);
    std::string log;
    registry.Each([&](const Number& n, const Position* p) { log += p != nullptr ? std::to_string(n.value) : "."; });
    registry.Each<With<Position>, Without<Tag>>([&](Number& n) { log += std::to_string(n.value); });
    registry.Each<With<Position, Tag>>([&](EntityId id) { log += id == row.ids[2] ? "!" : "?"; });
    std::as_const(registry).Each([&](const Number&, const Velocity&) { log += "never"; });
    CHECK(log == ".12.4.14!");
    registry.Each(FreeFunction);
    CHECK(freeFunctionSum == 15);
}

TEST_CASE("a loop that requires nothing visits every entity") {
    Row row(2);
    (void)row.registry.Create();
    int visits = 0;
    row.registry.Each([&](EntityId, const Number*) {
        ++visits;
        (void)row.registry.Create();
    });
    CHECK(visits == 3);
    CHECK(row.registry.View<Without<Number>>().Count() == 4);
    CHECK(row.registry.GetComponentNames(row.ids[0]).size() == 2);
}

TEST_CASE("a kept view is always current, and takes generic lambdas") {
    Row row(0);
    const View<Number, Position*, Without<Tag>> view = row.registry.View<Number, Position*, Without<Tag>>();
    CHECK(view.Count() == 0);
    const EntityId id = row.Spawn(1);
    view.Each([](auto& n, auto* p) { n.value += p == nullptr ? 10 : 100; });
    row.registry.Add<Position>(id);
    view.Each([](auto, auto& n, auto* p) { n.value += p == nullptr ? 10 : 100; });
    CHECK(row.registry.Get<Number>(id).value == 111);
    row.registry.Add<Tag>(id);
    CHECK(view.Count() == 0);
}

TEST_CASE("destroying this entity or an earlier one costs nobody a turn") {
    CheckVisits("01234", [](Row& row, EntityId id, int) { row.registry.Destroy(id); });
    CheckVisits("01234", [](Row& row, EntityId, int n) { row.registry.Destroy(n == 2 ? row.ids[0] : EntityId{}); });
}

TEST_CASE("an entity destroyed before its turn is not visited") {
    CheckVisits("0124", [](Row& row, EntityId, int) { row.registry.Destroy(row.ids[3]); });
    CheckVisits("0124", [](Row& row, EntityId, int) { row.registry.Remove<Counted>(row.ids[3]); });
    CheckVisits("0", [](Row& row, EntityId, int) { row.registry.Clear(); });
}

TEST_CASE("entities created in a loop are not visited, and its references stay valid") {
    CheckVisits("01234", [](Row& row, EntityId, int) {
        for (int i = 0; i < 1000; ++i) {
            row.Spawn(9);
        }
    });
}

TEST_CASE("an entity created into a hole ahead is seen by an inner loop and not by the outer") {
    for (int way = 0; way < 3; ++way) {
        Row row(5);
        row.registry.Destroy(row.ids[3]);
        std::string inner;
        const std::string outer = row.Visit(way, [&](EntityId, int n) {
            if (n == 0) {
                row.Spawn(9);
                inner = row.Visit(way, [](EntityId, int) {});
            }
        });
        CHECK(outer == "0124");
        CHECK(inner == "01294");
    }
}

TEST_CASE("an entity whose component is replaced matches throughout, and is visited once with the new value") {
    CheckVisits("01284", [](Row& row, EntityId id, int n) {
        const EntityId target = n == 1 ? row.ids[3] : id;
        row.registry.AddOrReplace<Number>(target, 8);
        row.registry.AddOrReplace<Counted>(target, 8);
    });
}

TEST_CASE("in a loop a change is visible at once, and remove then add gives a new object") {
    CheckVisits("01234", [](Row& row, EntityId id, int) {
        const Counted* old = &row.registry.Get<Counted>(id);
        row.registry.Remove<Counted>(id);
        CHECK_FALSE(row.registry.Has<Counted>(id));
        CHECK(&row.registry.Add<Counted>(id, 7) != old);
        CHECK(row.registry.Get<Counted>(id).Value() == 7);
    });
}

TEST_CASE("an optional or excluded component that changes ahead is seen as it is at the entity's turn") {
    Row row(40);
    int withPosition = 0;
    int visits = 0;
    row.registry.Each<Without<Tag>>([&](const Number& n, const Position* p) {
        if (n.value == 0) {
            row.registry.Add<Position>(row.ids[20]);
            row.registry.Add<Tag>(row.ids[30]);
        }
        withPosition += p != nullptr ? n.value : 0;
        ++visits;
    });
    CHECK(withPosition == 20);
    CHECK(visits == 39);
}

TEST_CASE("a body that throws or breaks leaves the registry usable, and pending removals happen") {
    Row row(3);
    CHECK_THROWS_AS(row.registry.Each([&](EntityId id, Counted&) {
        row.registry.Destroy(id);
        throw Accident();
    }),
                    Accident);
    CHECK(Counted::living == 2);
    for (auto [id, c] : row.registry.View<Counted>()) {
        row.registry.Destroy(id);
        CHECK(c.Value() == 1);
        break;
    }
    CHECK(Counted::living == 1);
    CHECK(row.Visit(0, [](EntityId, int) {}) == "2");
}

TEST_CASE("what is removed under Defer stays in memory until the outermost scope ends") {
    Row row(1);
    const Counted& held = row.registry.Get<Counted>(row.ids[0]);
    {
        const DeferScope outer = row.registry.Defer();
        {
            const DeferScope inner = row.registry.Defer();
            row.registry.Destroy(row.ids[0]);
        }
        CHECK_FALSE(row.registry.IsAlive(row.ids[0]));
        CHECK(held.Value() == 0);
    }
    CHECK(Counted::living == 0);
}

TEST_CASE("spans line up with their ids, and rule 4 holds between them") {
    Row row(6000);
    row.registry.Add<Position>(row.ids[10]);
    std::size_t visited = 0;
    std::size_t positions = 0;
    std::size_t wrong = 0;
    row.registry.View<const Number, Position*>().EachSpan(
        [&](std::span<const EntityId> ids, std::span<const Number> numbers, std::span<Position> optional) {
            for (std::size_t i = 0; i < ids.size(); ++i) {
                wrong += row.ids[static_cast<std::size_t>(numbers[i].value)] == ids[i] ? 0U : 1U;
            }
            visited += numbers.size();
            positions += optional.size();
            row.registry.Destroy(row.ids.back());
            row.Spawn(0);
        });
    CHECK(wrong == 0);
    CHECK(visited == 5999);
    CHECK(positions == 1);
}

TEST_CASE("the elements of views compare as their entities do, so a loop over pairs can skip an entity itself") {
    Row row(3);
    const auto view = row.registry.View<Number, Counted>();
    static_assert(std::forward_iterator<decltype(view.begin())>);
    int same = 0;
    int before = 0;
    for (auto a : view) {
        for (auto b : view) {
            same += a == b ? 1 : 0;
        }
        for (auto b : row.registry.View<Number>()) {
            same += a != b ? 0 : 1;
            before += a < b ? 1 : 0;
        }
    }
    CHECK(same == 6);
    CHECK(before == 3);
}
