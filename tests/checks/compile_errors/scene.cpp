#include <troupe/troupe.hpp>

#include <mutex>
#include <utility>

using namespace troupe;

struct Position {
    float x = 0;
};

struct Base : ScriptableEntity {
    void OnLateUpdate() {}
};

// clang-format off
struct Script : Base {
#ifdef PRIVATE_HOOK // OnUpdate cannot be called.*friend troupe::Access
private: void OnUpdate(Timestep) {}
#endif
#ifdef PROTECTED_HOOK // OnCreate cannot be called.*friend troupe::Access
protected: void OnCreate() {}
#endif
#ifdef OVERLOADED_HOOK // OnUpdate cannot be called.*nor overloaded
    void OnUpdate(Timestep, Position&) {}
    void OnUpdate(Timestep, Position*) {}
#endif
#ifdef TEMPLATE_HOOK // OnFixedUpdate cannot be called.*neither a template
    void OnFixedUpdate(Timestep, auto&) {}
#endif
#ifdef DATA_AS_HOOK // OnDestroy cannot be called
    int OnDestroy = 0;
#endif
#ifdef COMPONENT_BY_VALUE // an update hook takes an optional Timestep or float, then components as T&
    void OnUpdate(Timestep, Position) {}
#endif
#ifdef COMPONENT_BY_VALUE_FIRST // an update hook takes an optional Timestep or float.*Timestep::ConvertsTo
    void OnUpdate(Position) {}
#endif
#ifdef TIMESTEP_LAST // an update hook takes an optional Timestep or float
    void OnUpdate(Position&, const Timestep&) {}
#endif
#ifdef HOOK_RETURNS // an update hook returns void
    bool OnUpdate() { return true; }
#endif
#ifdef PARAMETER_OF_ON_CREATE // take no parameters and return void
    void OnCreate(Position&) {}
#endif
#ifdef NEAR_MISS // named almost like a hook.*Spell it OnUpdate
    void onUpdate(Timestep) {}
#endif
#ifdef PRIVATE_NEAR_MISS // Spell it OnFixedUpdate
private: void on_fixed_update(Timestep) {}
#endif
#ifdef NEAR_MISS_OF_INHERITED_HOOK // Spell it OnLateUpdate
    void onLateUpdate() {}
#endif
#ifdef UNITY_SPELLING // Update would never be called. Spell it OnUpdate
    void Update(Timestep) {}
#endif
#ifdef ORDER_NOT_CONSTANT // Order must be a public `static constexpr int`
    int Order = 3;
#endif
#ifdef NOTHING_TO_SORT_BY // RunInSortedOrder needs an update hook that takes, by reference, a component that can be
    static constexpr bool RunInSortedOrder = true;
    void OnUpdate(Position*, std::mutex&) {}
#endif
#ifdef SORTED_ORDER_NOT_CONSTANT // RunInSortedOrder must be a public `static constexpr bool`
    bool RunInSortedOrder = true;
#endif
#ifdef INTERFACE_NOT_INHERITED // must derive publicly from each interface
    using Implements = Interfaces<Position>;
#endif
};

class Final final : public ScriptableEntity {
#ifndef FINAL_WITH_PRIVATE_HOOK // this final script shows no hook
public:
#endif
    void OnCreate() {}
#ifdef FINAL_WITH_TEMPLATE_HOOK // OnUpdate cannot be called
    void OnUpdate(Timestep, auto&) {}
#endif
};

class Behaviour : public ScriptableEntity {
public:
    virtual ~Behaviour() = default;
protected:
    friend Access;
    void OnStart() {}
    virtual void OnUpdate(Timestep) {}
};

class Door : public Behaviour {
    void OnUpdate(Timestep) override {}
#ifdef PRIVATE_HOOK_HIDES_PLAIN_ONE // OnStart cannot be called
    void OnStart() {}
#endif
#ifdef PRIVATE_HOOK_OVERRIDES_NOTHING // OnCreate cannot be called
    void OnCreate() {}
#endif
#ifdef OVERRIDE_WITH_OVERLOAD // OnUpdate cannot be called
public: void OnUpdate(Position&) {}
#endif
};

struct Mixin {
    void OnStart() {}
};

struct Other : Base {};

#ifdef HOOK_IN_PRIVATE_BASE // OnStart cannot be called
struct Mixed : Base, private Mixin {};
#else
struct Mixed : Base, Mixin {};
#endif

#ifdef EXTENSION_WITHOUT_KEY // the first parameter of TroupeExtendScript must be a class of your own
void TroupeExtendScript(auto, Other&) {}
#endif

void Use(Entity entity, Scene& scene, Registry& registry) {
    entity.AddScript<Door>();
    entity.AddScript<Mixed>();
    entity.AddScript<Other>();
    entity.AddScript<Script>();
    entity.AddScript<Final>();
    scene.Each([](Entity, Position&) {});
    registry.Each([](EntityId, const Position*) {});
#ifdef SCRIPT_AS_COMPONENT // this type is a script. Add it with Entity::AddScript
    entity.AddComponent<Script>();
#endif
#ifdef ID_AS_COMPONENT // Component
    entity.AddComponent<EntityId>();
#endif
#ifdef QUERY_BY_VALUE // a query parameter must be T&, const T&, T. or const T.
    registry.Each([](Position) {});
#endif
#ifdef VIEW_BY_VALUE // a query parameter must be T&
    registry.View<Position>().Each([](Position) {});
#endif
#ifdef GENERIC_LAMBDA // cannot be auto. Name their types, or use View
    registry.Each([](auto&) {});
#endif
#ifdef ENTITY_FROM_REGISTRY // a registry's loop gives an EntityId
    registry.Each([](Entity, Position&) {});
#endif
#ifdef WRITE_THROUGH_CONST // a const registry or scene gives only const components
    std::as_const(scene).Each([](Position&) {});
#endif
#ifdef SORT_IMMOVABLE // Sort moves components, and this type never moves
    registry.Sort<std::mutex>([](const std::mutex&, const std::mutex&) { return false; });
#endif
#ifdef LISTENER_RETURNS_BOOL // a listener returns void or Propagation
    scene.GetEvents().Subscribe<Position>([](const Position&) { return true; }).Detach();
#endif
#ifdef SUBSCRIPTION_DISCARDED // nodiscard
    scene.GetEvents().Subscribe<Position>([](const Position&) {});
#endif
}
// clang-format on
