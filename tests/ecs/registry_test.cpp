#include "../support/support.hpp"

#include <troupe/ecs.hpp>

#include <array>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct alignas(256) Aligned {
    int value = 0;
};
struct Immovable {
    std::mutex mutex;
};
struct Owning {
    std::vector<std::unique_ptr<int>> items;
};
struct Huge {
    std::array<char, 100'000> bytes{};
};
enum class Team { Red, Blue };

struct Fragile {
    explicit Fragile(bool fail) {
        if (fail) {
            throw Accident();
        }
    }
    Counted counted;
};

/// Runs an action as it is built.
struct Meddler {
    explicit Meddler(const std::function<void()>& action) { action(); }
    Counted counted;
};

struct SelfAware {
    explicit SelfAware(int /*unused*/) : self(this) {}
    const SelfAware* self;
};

template <int N>
struct Many {};

} // namespace

template <>
inline constexpr bool troupe::StableAddress<SelfAware> = true;

static_assert(!std::is_move_constructible_v<Registry> && !std::is_copy_constructible_v<Registry>);
static_assert(!detail::Component<EntityId> && !detail::Component<Timestep> && !detail::Component<int>);

TEST_CASE_TEMPLATE("every kind of component has the whole API", T, Aligned, Immovable, Owning, Tag, Team, Huge) {
    Registry registry;
    std::array<EntityId, 3> ids;
    registry.Create(ids);
    int added = 0;
    const Subscription observer = registry.OnAdd<T>([&](EntityId, T&) { ++added; });
    for (const EntityId id : ids) {
        const T& component = registry.Add<T>(id);
        CHECK(&component == &registry.Get<T>(id));
        CHECK(reinterpret_cast<std::uintptr_t>(&component) % alignof(T) == 0);
    }
    const T& replacement = registry.AddOrReplace<T>(ids[1]);
    CHECK(&replacement == registry.TryGet<T>(ids[1]));
    CHECK(registry.Remove<T>(ids[0]));
    registry.Compact();
    std::size_t visits = 0;
    registry.Each([&](EntityId id, T& component) { visits += &component == &registry.Get<T>(id) ? 1U : 0U; });
    registry.View<T>().EachSpan([&](std::span<T> span) { visits += span.size(); });
    CHECK(visits == 4);
    CHECK(added == 4);
    CHECK(registry.Count<T>() == 2);
}

TEST_CASE("an aggregate is built with braces, and anything else with its constructor") {
    Registry registry;
    const EntityId id = registry.Create();
    CHECK(registry.Add<Position>(id, 1.0F, 2.0F).y == 2);
    CHECK(registry.Add<Velocity>(id, {.x = 3, .y = 4}).y == 4);
    CHECK(registry.AddOrReplace<Velocity>(id, {.x = 5, .y = 6}).x == 5);
    CHECK(registry.Add<std::vector<int>>(id, 3U, 7).size() == 3);
    CHECK(registry.Add<Team>(id, Team::Blue) == Team::Blue);
    CHECK(registry.Has<Position, Velocity>(id));
    CHECK_FALSE(registry.Has<Position, Tag>(id));
}

TEST_CASE("adding never moves a component") {
    Registry registry;
    const EntityId first = registry.Create();
    const Counted& held = registry.Add<Counted>(first, 7);
    for (int i = 0; i < 100'000; ++i) {
        registry.Add<Counted>(registry.Create(), i);
    }
    CHECK(&held == &registry.Get<Counted>(first));
    CHECK(held.Value() == 7);
}

TEST_CASE("a type with a stable address never moves at all") {
    Registry registry;
    std::vector<EntityId> ids(1000);
    registry.Create(ids, Position{});
    for (const EntityId id : ids) {
        registry.Add<SelfAware>(id, 0);
    }
    for (std::size_t i = 0; i < 990; ++i) {
        registry.Destroy(ids[i]);
    }
    registry.Compact();
    int inPlace = 0;
    registry.Each([&](const SelfAware& component) { inPlace += component.self == &component ? 1 : 0; });
    CHECK(inPlace == 10);
}

TEST_CASE("constructions and destructions balance, whichever component is removed") {
    for (const std::size_t removed : {0U, 2U, 4U}) {
        Registry registry;
        std::array<EntityId, 5> ids;
        registry.Create(ids, Counted(1));
        CHECK(Counted::living == 5);
        CHECK(registry.Remove<Counted>(ids[removed]));
        CHECK_FALSE(registry.Remove<Counted>(ids[removed]));
        CHECK(Counted::living == 4);
    }
    CHECK(Counted::living == 0);
}

TEST_CASE("dead, null and foreign ids are harmless") {
    Registry registry;
    const EntityId dead = registry.Create();
    registry.Add<Tag>(dead);
    CHECK_FALSE(registry.IsAlive(EntityId{}));
    registry.Destroy(dead);
    const EntityId heir = registry.Create();
    registry.Add<Tag>(heir);
    for (const EntityId id : {dead, EntityId{}, detail::MakeId(99, 1)}) {
        registry.Destroy(id);
        CHECK_FALSE(registry.IsAlive(id));
        CHECK_FALSE(registry.Has<Tag>(id));
        CHECK_FALSE(registry.Remove<Tag>(id));
        CHECK(registry.TryGet<Tag>(id) == nullptr);
    }
    CHECK(heir.GetIndex() == dead.GetIndex());
    CHECK(registry.Has<Tag>(heir));
    CHECK(registry.Size() == 1);
}

TEST_CASE("a slot whose generation runs out is retired") {
    Registry registry;
    const EntityId first = registry.Create();
    registry.Destroy(first);
    detail::WorldOf(registry).entities.SkipGenerations(0, 0x7FFFFFF7U); // as after two billion lives
    std::set<EntityId> dead{first, EntityId{}};
    for (int i = 0; i < 20; ++i) {
        const EntityId id = registry.Create();
        for (const EntityId old : dead) {
            CHECK_FALSE(registry.IsAlive(old));
        }
        registry.Destroy(id);
        CHECK(dead.insert(id).second);
    }
    CHECK(registry.Create().GetIndex() == 1);
}

TEST_CASE("five million entities work") {
    Registry registry;
    std::vector<EntityId> ids(5'000'000);
    registry.Create(ids);
    registry.Add<Number>(ids.back(), 4);
    CHECK(registry.Size() == ids.size());
    CHECK(registry.Get<Number>(ids.back()).value == 4);
    CHECK(registry.View<Number>().Count() == 1);
}

TEST_CASE("three hundred component types work") {
    Registry registry;
    const EntityId all = registry.Create();
    const EntityId few = registry.Create();
    // Through the untyped layer, since three hundred copies of the typed one are slow to compile.
    detail::World& world = detail::WorldOf(registry);
    [&]<int... N>(std::integer_sequence<int, N...>) {
        for (const detail::ComponentType* type : {&detail::componentTypeOf<Many<N>>...}) {
            world.inserter.Attach("Add", *type->info, world.pools.Assure(*type), all);
        }
    }(std::make_integer_sequence<int, 300>{});
    registry.Add<Many<299>>(few);
    registry.Add<Many<3>>(few);
    registry.Add<Many<100>>(few);
    CHECK(registry.Remove<Many<100>>(all));
    registry.Compact();
    CHECK(registry.GetComponentNames(all).size() == 299);
    CHECK(registry.GetComponentNames(few).size() == 3);
    CHECK(Mentions(std::string(registry.GetComponentNames(few)[1]), "Many<100>"));
    registry.Destroy(all);
    CHECK(registry.Count<Many<299>>() == 1);
    CHECK(registry.Count<Many<200>>() == 0);
}

TEST_CASE("misuse names the operation, the type and the entity, and changes nothing") {
    Registry registry;
    const EntityId dead = registry.Create();
    const EntityId id = registry.Create();
    registry.Destroy(dead);
    registry.Add<Number>(id, 1);
    registry.Add<Counted>(id, 1);
    CHECK_MISUSE("Get<test::Velocity>: entity 1 has no test::Velocity. Use TryGet", registry.Get<Velocity>(id));
    CHECK_MISUSE("Get<test::Number>: entity 0 is not alive", registry.Get<Number>(dead));
    CHECK_MISUSE("Add<test::Number>: entity 1 already has", registry.Add<Number>(id, 2));
    CHECK_MISUSE("Add<test::Counted>: entity 1 already has", registry.Add<Counted>(id, 2));
    CHECK_MISUSE("Add<Team>: the null entity is not alive", registry.Add<Team>(EntityId{}));
    CHECK_MISUSE("AddOrReplace<test::Number>: entity 0", registry.AddOrReplace<Number>(dead));
    CHECK_MISUSE("at most 134,217,727", registry.Reserve(200'000'000));
    CHECK_MISUSE("at most 134,217,727", registry.Reserve<Number>(200'000'000));
    CHECK(registry.Get<Number>(id).value == 1);
    CHECK(registry.Get<Counted>(id).Value() == 1);
    CHECK(registry.Count<Number>() == 1);
}

TEST_CASE("a constructor that throws leaves nothing half added") {
    Registry registry;
    const EntityId id = registry.Create();
    CHECK_THROWS_AS(registry.Add<Fragile>(id, true), Accident);
    CHECK_FALSE(registry.Has<Fragile>(id));
    const Fragile* kept = &registry.Add<Fragile>(id, false);
    CHECK_THROWS_AS(registry.AddOrReplace<Fragile>(id, true), Accident);
    CHECK(registry.TryGet<Fragile>(id) == kept);
    CHECK(registry.View<Fragile>().Count() == 1);
    CHECK(Counted::living == 1);
}

TEST_CASE("a constructor may change the registry") {
    Registry registry;
    const EntityId id = registry.Create();
    SUBCASE("adding its own type elsewhere") {
        registry.Add<Meddler>(id, [&] { registry.Add<Meddler>(registry.Create(), [] {}); });
        CHECK(Counted::living == 2);
    }
    SUBCASE("destroying its own entity") {
        registry.Add<Meddler>(id, [&] { registry.Destroy(id); });
        CHECK(Counted::living == 0);
    }
    SUBCASE("but not adding its own type to its own entity") {
        CHECK_MISUSE("already has", registry.Add<Meddler>(id, [&] { registry.Add<Meddler>(id, [] {}); }));
        CHECK(Counted::living == 1);
    }
    CHECK(registry.View<Meddler>().Count() == static_cast<std::size_t>(Counted::living));
}

TEST_CASE("a component may be built from another, or from the one it replaces") {
    Registry registry;
    const EntityId a = registry.Create();
    const EntityId b = registry.Create();
    registry.Add<Counted>(a, 5);
    registry.Add<Position>(a, 1.0F, 2.0F);
    CHECK(registry.Add<Counted>(b, registry.Get<Counted>(a)).Value() == 5);
    CHECK(registry.AddOrReplace<Counted>(a, registry.Get<Counted>(a)).Value() == 5);
    const Position& p = registry.Get<Position>(a);
    CHECK(registry.AddOrReplace<Position>(a, p.y, p.x).y == 1);
    CHECK(Counted::living == 2);
}

TEST_CASE("registries that meet types in different orders are independent") {
    Registry one;
    Registry two;
    const EntityId a = one.Create();
    const EntityId b = two.Create();
    one.Add<Number>(a, 1);
    two.Add<Position>(b, 2.0F, 0.0F);
    two.Add<Number>(b, 3);
    CHECK(std::as_const(one).Get<Number>(a).value == 1);
    CHECK(two.Get<Number>(b).value == 3);
    CHECK_FALSE(one.Has<Position>(a));
}

TEST_CASE("a resource is owned or borrowed, and there is one of each type") {
    Number borrowed{1};
    const Position fixed{2, 3};
    {
        Registry registry;
        CHECK(registry.TryGetResource<Number>() == nullptr);
        CHECK_MISUSE("GetResource<test::Number>: there is no such", registry.GetResource<Number>());
        registry.BindResource(borrowed);
        registry.BindResource(fixed);
        CHECK(registry.EmplaceResource<Counted>(4).Value() == 4);
        CHECK(reinterpret_cast<std::uintptr_t>(&registry.EmplaceResource<Aligned>()) % alignof(Aligned) == 0);
        CHECK_THROWS_AS(registry.EmplaceResource<Fragile>(true), Accident);
        CHECK(registry.TryGetResource<Fragile>() == nullptr);
        CHECK(&std::as_const(registry).GetResource<Number>() == &borrowed);
        CHECK(&registry.GetResource<const Position>() == &fixed);
        CHECK_MISUSE("bound as const", registry.GetResource<Position>());
        CHECK_MISUSE("already", registry.EmplaceResource<Number>());
        CHECK_MISUSE("already", registry.EmplaceResource<Position>());
        registry.Clear();
        CHECK(Counted::living == 1);
    }
    CHECK(Counted::living == 0);
}

TEST_CASE("numbers go into an aggregate as literals would, and one that does not fit is misuse") {
    struct Stats {
        std::uint8_t level;
        unsigned health;
        Position home;
    };
    Registry registry;
    const EntityId id = registry.Create();
    CHECK(registry.Add<Position>(id, 1, 2.5).y == 2.5F);
    CHECK(registry.Add<Stats>(id, 3, 100, Position{1, 2}).health == 100);
    CHECK_MISUSE("300 does not fit", registry.AddOrReplace<Stats>(id, 300));
    CHECK_MISUSE("-1 does not fit", registry.AddOrReplace<Stats>(id, 1, -1));
    CHECK(registry.Get<Stats>(id).level == 3);
}

TEST_CASE("a type with a destructor and no move constructor is not moved unasked") {
    struct Keeper {
        ~Keeper() { registry->Destroy(kept); }
        Registry* registry;
        EntityId kept;
        std::vector<std::unique_ptr<int>> uncopyable;
    };
    Registry registry;
    std::vector<EntityId> ids(200);
    registry.Create(ids);
    for (const EntityId id : ids) {
        registry.Add<Keeper>(id, &registry, registry.Create());
    }
    for (std::size_t i = 0; i < 195; ++i) {
        registry.Destroy(ids[i]);
    }
    registry.Compact();
    CHECK(registry.Size() == 10);
}

TEST_CASE("an aggregate is built where it stays, and its address is its true one") {
    struct Node {
        int value;
        const Node* self = this;
        const void* operator&() const { return nullptr; } // NOLINT(google-runtime-operator)
    };
    Registry registry;
    registry.EmplaceResource<Node>(1);
    CHECK(registry.GetResource<Node>().self == registry.TryGetResource<Node>());
}
