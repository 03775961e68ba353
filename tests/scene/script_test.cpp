// The shapes that a script class and its hooks may take.
#include "probe.hpp"

#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct IDamageable {
    virtual ~IDamageable() = default;
    virtual int Damage() = 0;
};

struct Mixin {
    void OnLateUpdate(float dt, Number& n) const noexcept { n.value += static_cast<int>(dt) * factor; }
    int factor = 100;
};

struct Base : ScriptableEntity {
    virtual ~Base() = default;
    void OnCreate() const { GetComponent<Number>().value += 1; }
    virtual void OnUpdate(const Timestep& /*dt*/, Number& n) { n.value = -1; }
};

struct Derived : Mixin, IDamageable, Base {
    using Implements = Interfaces<IDamageable>;
    void OnUpdate(const Timestep& /*dt*/, Number& n) override { n.value += 10; }
    int Damage() override { return GetComponent<Number>().value; }
};

class Secretive final : public virtual ScriptableEntity, public IDamageable {
    friend troupe::Access;
    using Implements = Interfaces<IDamageable>;
    static constexpr int Order = -1;

    void OnUpdate(Number& n, const Position* p) { n.value += p != nullptr ? 1000 : 2000; }
    int Damage() override { return -GetResource<Number>().value; }
};

struct Empty : ScriptableEntity {};

/// A final script with no hook is taken only if it is seen to be a friend.
class Hookless final : public ScriptableEntity {
    friend troupe::Access;
};

enum class State { Idle };

/// Its hook calls one that is spelt as an older code base would.
struct Adapter : ScriptableEntity {
    virtual ~Adapter() = default;
    void OnStart() { onStart(); }
    virtual void onStart() {}
};

/// Names that are not mistakes, and that troupe must leave to the game.
struct Lookalike : Adapter {
    using S = Adapter;
    enum class Order { Attack };
    State state = State::Idle;

    void onStart() override {}
    void Start() { started = true; }
    std::function<void()> onDestroy;
    bool started = false;
};

/// Checks every way of fetching against the registry, and sometimes changes what it fetched.
struct Fetcher : ScriptableEntity {
    void OnUpdate() {
        Registry& registry = GetScene().GetRegistry();
        const EntityId id = GetEntity();
        const auto agrees = [&] {
            return &GetComponent<const Number>() == registry.TryGet<Number>(id) &&
                   TryGetComponent<Position>() == registry.TryGet<Position>(id) &&
                   (neighbour == nullptr || &neighbour->GetComponent<Number>() != &GetComponent<Number>());
        };
        GetResource<Number>().value += agrees() ? 0 : 1;
        if (GetResource<Random>().OneIn(100)) {
            registry.AddOrReplace<Number>(id);
            HasComponent<Position>() ? (void)registry.Remove<Position>(id) : (void)registry.Add<Position>(id);
            GetResource<Number>().value += agrees() ? 0 : 1;
        }
    }

    const Fetcher* neighbour;
};

} // namespace

static_assert(!std::is_polymorphic_v<ScriptableEntity> && !std::is_polymorphic_v<Probe<>>);
static_assert(!std::is_polymorphic_v<detail::Pool> && !std::is_polymorphic_v<Registry>);
static_assert(sizeof(Empty) == 8);

TEST_CASE_FIXTURE(Stage, "inherited, const, noexcept, virtual and befriended hooks all run") {
    const Entity entity = scene.CreateEntity();
    entity.AddComponent<Number>();
    entity.AddScript<Derived>();
    entity.AddScript<Secretive>();
    entity.AddScript<Empty>();
    entity.AddScript<Hookless>();
    entity.AddScript<Lookalike>();
    scene.Update(1);
    CHECK(entity.GetComponent<Number>().value == 2111);
    CHECK_FALSE(entity.GetScript<Lookalike>().started);
}

TEST_CASE_FIXTURE(Stage, "a script whose entity lacks a required parameter is skipped until it has it") {
    const Entity entity = scene.CreateEntity();
    entity.AddScript<Secretive>();
    scene.Update(0);
    entity.AddComponent<Number>();
    entity.AddComponent<Position>();
    scene.Update(0);
    CHECK(entity.GetComponent<Number>().value == 1000);
}

TEST_CASE_FIXTURE(Stage, "an interface is found on the first script that lists it") {
    scene.GetRegistry().EmplaceResource<Number>(7);
    const Entity entity = scene.CreateEntity();
    entity.AddComponent<Number>(3);
    entity.AddScript<Empty>();
    CHECK(entity.TryGetInterface<IDamageable>() == nullptr);
    entity.AddScript<Derived>();
    CHECK(entity.TryGetInterface<IDamageable>()->Damage() == 3);
    entity.AddScript<Secretive>();
    CHECK(entity.TryGetInterface<IDamageable>()->Damage() == -7);
    CHECK(entity.TryGetInterface<Mixin>() == nullptr);
    entity.Destroy();
    CHECK(entity.TryGetInterface<const IDamageable>() == nullptr);
}

TEST_CASE_FIXTURE(Stage, "scripts never move, and an entity has one of each type") {
    std::vector<Entity> entities;
    for (int i = 0; i < 3000; ++i) {
        entities.push_back(scene.CreateEntity());
        entities.back().AddScript<Empty>();
    }
    const Entity last = entities.back();
    const Empty* address = last.TryGetScript<Empty>();
    entities.pop_back();
    for (const Entity entity : entities) {
        entity.Destroy();
    }
    scene.GetRegistry().Compact();
    scene.Update(0);
    CHECK(&last.GetScript<Empty>() == address);
    CHECK(address->GetEntity() == last);
    CHECK_MISUSE("AddScript<Empty>: entity 2999 already has", last.AddScript<Empty>());
    CHECK_MISUSE("Use TryGetScript", last.GetScript<Lookalike>());
    CHECK_FALSE(last.HasScript<Lookalike>());
}

TEST_CASE_FIXTURE(Stage, "a script's members are misuse in its constructor, and on a copy") {
    struct Hasty : ScriptableEntity {
        Hasty() { (void)GetComponent<Number>(); }
    };
    const Entity entity = scene.CreateEntity("Player");
    CHECK_MISUSE("GetComponent<test::Number>: this script is not on an entity", entity.AddScript<Hasty>());
    CHECK_FALSE(entity.HasScript<Hasty>());
    Empty& script = entity.AddScript<Empty>();
    const Empty copy = script;
    CHECK_MISUSE("not made by AddScript", copy.GetEntity());
    script = copy;
    CHECK_MISUSE("GetComponent<test::Velocity>: entity 0 (\"Player\") has no test::Velocity. Use TryGetComponent",
                 script.GetComponent<Velocity>());
}

TEST_CASE_FIXTURE(Stage, "GetComponent in an update hook is right in runs, out of them, and after a change") {
    scene.GetRegistry().EmplaceResource<Number>();
    Random& random = scene.GetRegistry().EmplaceResource<Random>(5U);
    SUBCASE("tidied") {}
    SUBCASE("left scattered") {
        scene.SetAutoCompact(false);
    }
    const Fetcher* previous = nullptr;
    for (int i = 0; i < 1500; ++i) {
        const Entity entity = scene.CreateEntity();
        entity.AddComponent<Number>();
        if (i < 500 || (i > 1000 && random.OneIn(2))) {
            entity.AddComponent<Position>();
        }
        previous = &entity.AddScript<Fetcher>(previous);
    }
    for (int frame = 0; frame < 20; ++frame) {
        scene.Update(0);
    }
    CHECK(scene.GetRegistry().GetResource<Number>().value == 0);
}

TEST_CASE_FIXTURE(Stage, "NativeScriptComponent holds one script, which goes when it does") {
    const Entity entity = scene.CreateEntity();
    entity.AddComponent<NativeScriptComponent>().Bind<Probe<>>(log, "a");
    CHECK(entity.HasScript<Probe<>>());
    scene.Update(0);
    entity.GetComponent<NativeScriptComponent>().Bind<Probe<1>>(log, "b");
    scene.Update(0);
    entity.RemoveComponent<NativeScriptComponent>();
    CHECK(Take("CUD") == "aC aU aD bC bU bD");
    CHECK(Counted::living == 0);
    CHECK_MISUSE("not on a scene's entity", NativeScriptComponent().Bind<Empty>());
}
