/// @file
/// `Registry`, which holds entities and their components. Include `<troupe/ecs.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/entity_id.hpp"
#include "../core/subscription.hpp"
#include "defer_scope.hpp"
#include "detail/component_type.hpp"
#include "detail/loop.hpp"
#include "detail/operations.hpp"
#include "detail/world.hpp"
#include "view.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {
class SceneState;
TROUPE_DETAIL_INLINE World& WorldOf(const Registry& registry) noexcept;
} // namespace detail

/// Holds entities and their components. A `Scene` owns one, and it also works alone.
///
/// ```cpp
/// Registry registry;
/// EntityId id = registry.Create();
/// registry.Add<Position>(id, 1, 2);
/// registry.Add<Velocity>(id, {.x = 1});
/// registry.Each([](Position& p, const Velocity& v) { p.x += v.x; });
/// ```
///
/// A *component* is an object of any class, union or enum but `EntityId`, `Entity` and `Timestep`; that is what the
/// constraint `Component` asks. It may be empty, move-only, immovable or over-aligned. An entity has at most one of
/// each type.
///
/// **Changes inside loops.** Any change is safe inside any loop, hook or listener, and is visible at once. What was
/// removed stays in memory, and nothing moves, until the outermost of them has returned. The exception is
/// `ParallelEach`, where a change is misuse.
///
/// **References.** Adding never moves a component. A reference to one lasts until a component of that type is removed
/// or replaced, until `Compact` or `Sort` runs, or until a scene's next frame begins. See also `StableAddress`.
///
/// A registry is used by one thread at a time. It does not copy or move, and destroying it from inside one of its own
/// loops is misuse. Its destructor destroys the entities, ends the observers, and destroys the resources last to first.
///
/// Wherever an id is taken, an `Entity` of the registry's own scene will do. One of another scene is misuse: see
/// `SetMisuseHandler`.
class Registry : detail::Pinned {
public:
    /// Makes an empty registry, which takes its memory from `operator new`.
    Registry() noexcept : Registry(detail::Heap()) { world_.pools.SetCreator(&detail::thisModule); }

    /// Makes an empty registry that takes its memory from `memory`, which must outlive it. That is any object with
    /// `allocate(size, alignment)` and `deallocate(block, size, alignment)`, such as a `std::pmr::memory_resource`.
    template <detail::MemoryResource Memory>
    explicit Registry(Memory& memory) noexcept : Registry(detail::Heap(memory)) {
        world_.pools.SetCreator(&detail::thisModule);
    }

    // Entities

    /// Creates an entity with no components, and returns its id.
    TROUPE_DETAIL_INLINE EntityId Create() { return world_.Create(); }

    /// Fills `ids` with new entities, and gives each a copy of `components`.
    template <detail::Component... Ts>
    void Create(std::span<EntityId> ids, Ts... components) {
        world_.gate.RequireThawed("Create");
        world_.entities.Reserve(Size() + ids.size());
        for (EntityId& id : ids) {
            id = Create();
            ((IsAlive(id) ? (void)Add<Ts>(id, std::as_const(components)) : void()), ...);
        }
    }

    /// Destroys the entity and its components. Remove observers run first, while it is still whole. Harmless on a dead
    /// or null id.
    void Destroy(EntityId::Argument id) { world_.Destroy(world_.Own("Destroy", id)); }

    /// Destroys every entity. Resources and observers stay.
    void Clear() { world_.remover.Clear(); }

    /// True if the id names an entity that has not been destroyed. False for the null id.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsAlive(EntityId::Argument id) const {
        return world_.entities.IsAlive(world_.Own("IsAlive", id));
    }

    /// Returns the living entity whose `EntityId::GetIndex` is `index`, or null. It is for a picking buffer, or any
    /// other place that has room for only 32 bits. Indices are reused, so do not keep one.
    [[nodiscard]] EntityId FindByIndex(std::uint32_t index) const noexcept {
        return index < world_.entities.SlotCount() && world_.entities.IsAlive(index) ? world_.entities.IdAt(index)
                                                                                     : EntityId();
    }

    /// Returns the number of living entities.
    [[nodiscard]] std::size_t Size() const noexcept { return world_.entities.Living(); }

    /// Makes room for `count` entities in all. Given types, it makes room for `count` components of each instead.
    template <detail::Component... Ts>
    void Reserve(std::size_t count) {
        world_.gate.RequireThawed("Reserve");
        if constexpr (sizeof...(Ts) == 0) {
            world_.entities.Reserve(count);
        }
        (world_.pools.Assure<Ts>().Reserve(count), ...);
    }

    // Components

    /// Gives the entity a `T` made from `args`, and returns it. An aggregate is built as `T{args...}` is, and any other
    /// type as `T(args...)` is, or with braces if only they fit.
    ///
    /// Misuse if the entity is dead, is being destroyed, or has a `T` already: see `AddOrReplace`. Do not use the
    /// reference if an add observer may have removed the component again.
    template <detail::Component T, class... Args>
    TROUPE_DETAIL_INLINE T& Add(EntityId::Argument id, Args&&... args) {
        return detail::Add<T>(world_, "Add", world_.Own("Add", id), static_cast<Args&&>(args)...);
    }

    /// Adds a `T` that is written in braces, as in `Add<T>(id, {.x = 1})`.
    template <detail::Component T>
    TROUPE_DETAIL_INLINE T& Add(EntityId::Argument id, std::type_identity_t<T>&& value) {
        return detail::Add<T>(world_, "Add", world_.Own("Add", id), static_cast<T&&>(value));
    }

    /// As `Add`, but the entity may have a `T` already. It builds the new value, removes the old one, and then adds.
    /// Observers see both the removal and the addition.
    template <detail::Component T, class... Args>
    T& AddOrReplace(EntityId::Argument id, Args&&... args) {
        return detail::AddOrReplace<T>(world_, "AddOrReplace", world_.Own("AddOrReplace", id),
                                       std::forward<Args>(args)...);
    }

    /// Adds or replaces a `T` that is written in braces.
    template <detail::Component T>
    T& AddOrReplace(EntityId::Argument id, std::type_identity_t<T>&& value) {
        return detail::AddOrReplace<T>(world_, "AddOrReplace", world_.Own("AddOrReplace", id), std::move(value));
    }

    /// @{
    /// Returns the entity's `T`. If it has none, this first adds one that is made from `args`, as `Add` does.
    template <detail::Component T, class... Args>
    T& GetOrAdd(EntityId::Argument id, Args&&... args) {
        return detail::GetOrAdd<T>(world_, "GetOrAdd", world_.Own("GetOrAdd", id), static_cast<Args&&>(args)...);
    }
    template <detail::Component T>
    T& GetOrAdd(EntityId::Argument id, std::type_identity_t<T>&& value) {
        return GetOrAdd<T, T>(id, static_cast<T&&>(value));
    }
    /// @}

    /// @{
    /// Assigns a `T` made from `args` to the entity's `T`, and returns that. The object stays where it is, so
    /// references to it stay good, and no observer is called. If the entity has no `T`, this is `Add`.
    template <detail::Component T, class... Args>
    T& Set(EntityId::Argument id, Args&&... args) {
        return detail::Set<T>(world_, "Set", world_.Own("Set", id), static_cast<Args&&>(args)...);
    }
    template <detail::Component T>
    T& Set(EntityId::Argument id, std::type_identity_t<T>&& value) {
        return Set<T, T>(id, static_cast<T&&>(value));
    }
    /// @}

    /// Removes the entity's `T`. Returns false if it had none, or if the id is dead or null.
    template <detail::Component T>
    TROUPE_DETAIL_INLINE bool Remove(EntityId::Argument id) {
        return world_.Remove("Remove", world_.pools.Find<T>(), world_.Own("Remove", id));
    }

    /// Removes each of these types that the entity has, in this order, and returns how many that was.
    template <detail::Component A, detail::Component B, detail::Component... More>
    std::size_t Remove(EntityId::Argument id) {
        return detail::RemoveEach<A, B, More...>(world_, "Remove", world_.Own("Remove", id));
    }

    /// Removes these types from every entity, and returns how many components that was. The entities stay. A component
    /// that an observer adds meanwhile may stay too.
    template <detail::Component T, detail::Component... More>
    std::size_t RemoveAll() {
        std::size_t removed = RemoveAllOf(world_.pools.Find<T>());
        ((removed += RemoveAllOf(world_.pools.Find<More>())), ...);
        return removed;
    }

    /// @{
    /// Returns the entity's `T`. Misuse if the entity is dead or has no `T`: see `TryGet`.
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T& Get(EntityId::Argument id) {
        return world_.Get<T>("Get", world_.Own("Get", id));
    }
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE const T& Get(EntityId::Argument id) const {
        return world_.Get<T>("Get", world_.Own("Get", id));
    }
    /// @}

    /// @{
    /// Returns a tuple of references to several: `auto [p, v] = registry.Get<Position, Velocity>(id)`.
    template <detail::Component A, detail::Component B, detail::Component... More>
    [[nodiscard]] std::tuple<A&, B&, More&...> Get(EntityId::Argument id) {
        return {Get<A>(id), Get<B>(id), Get<More>(id)...};
    }
    template <detail::Component A, detail::Component B, detail::Component... More>
    [[nodiscard]] std::tuple<const A&, const B&, const More&...> Get(EntityId::Argument id) const {
        return {Get<A>(id), Get<B>(id), Get<More>(id)...};
    }
    /// @}

    /// @{
    /// Returns the entity's `T`, or null if it has none or the id is dead or null.
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGet(EntityId::Argument id) {
        return world_.TryGet<T>(world_.Own("TryGet", id));
    }
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE const T* TryGet(EntityId::Argument id) const {
        return world_.TryGet<T>(world_.Own("TryGet", id));
    }
    /// @}

    /// True if the entity has a component of each of these types. False for a dead or null id.
    template <detail::Component T, detail::Component... More>
    [[nodiscard]] TROUPE_DETAIL_INLINE bool Has(EntityId::Argument id) const {
        const EntityId own = world_.Own("Has", id);
        return ((world_.TryGet<T>(own) != nullptr) && ... && (world_.TryGet<More>(own) != nullptr));
    }

    /// True if the entity has a component of at least one of these types. False for a dead or null id.
    template <detail::Component T, detail::Component... More>
    [[nodiscard]] TROUPE_DETAIL_INLINE bool HasAny(EntityId::Argument id) const {
        const EntityId own = world_.Own("HasAny", id);
        return ((world_.TryGet<T>(own) != nullptr) || ... || (world_.TryGet<More>(own) != nullptr));
    }

    /// Returns how many entities have a `T`.
    template <detail::Component T>
    [[nodiscard]] std::size_t Count() const noexcept {
        const detail::Pool* pool = world_.pools.Find<T>();
        return pool != nullptr ? pool->Count() : 0;
    }

    /// Returns the names of the entity's component types, in the order in which the registry first met them. The
    /// compiler spells them, so show them, and do not store them. Misuse if the entity is dead.
    [[nodiscard]] std::vector<std::string_view> GetComponentNames(EntityId::Argument id) const;

    // Loops

    /// @{
    /// Calls `body` for each entity that has what its parameters ask for.
    ///
    /// A parameter is `T&` or `const T&` for a required component, and `T*` or `const T*` for an optional one. An
    /// `EntityId` may come first. `Filters` are `With` and `Without`. A const registry gives only const components. A
    /// body with `auto` parameters needs a `View`.
    ///
    /// An entity that matches throughout the loop is visited exactly once. One that was created during the loop, or no
    /// longer matches when its turn comes, is not visited. The same changes always give the same order, which is
    /// otherwise unspecified until you `Sort`.
    template <class... Filters, class Body>
    TROUPE_DETAIL_INLINE void Each(Body&& body) {
        detail::Each<EntityId, false, Filters...>(world_, body);
    }
    template <class... Filters, class Body>
    TROUPE_DETAIL_INLINE void Each(Body&& body) const {
        detail::Each<EntityId, true, Filters...>(world_, body);
    }
    /// @}

    /// @{
    /// Returns a view of the entities that match `Ts`: components as `T`, `const T`, `T*` or `const T*`, and the
    /// filters `With` and `Without`. A const registry makes each component const.
    template <class... Ts>
    [[nodiscard]] troupe::View<Ts...> View() noexcept {
        return troupe::View<Ts...>(world_);
    }
    template <class... Ts>
    [[nodiscard]] troupe::View<detail::ReadOnlyOf<Ts>...> View() const noexcept {
        return troupe::View<detail::ReadOnlyOf<Ts>...>(world_);
    }
    /// @}

    /// Keeps removed components in memory, and every component where it is, for as long as the result lives.
    DeferScope Defer() noexcept { return DeferScope(world_.gate); }

    // Order

    /// Moves components so that loops find them in long runs, and gives back unused memory. It undoes any `Sort`.
    /// Inside a loop, hook or listener, it waits until that has returned.
    void Compact() { world_.Compact(); }

    /// Sorts the components of type `T`, stably. Loops that require a `T` then follow that order. Those added later may
    /// go anywhere, so sort again.
    ///
    /// Inside a loop, hook or listener, the components move when the outermost has returned. `less` may refer to
    /// locals: one that has captures or members is used before `Sort` returns. It may be given copies of the
    /// components, and changing the registry from it is misuse. `Sort` does not compile for a type that never moves.
    template <detail::Component T, std::predicate<const T&, const T&> Less>
    void Sort(Less less) {
        static_assert(detail::MaySort<std::remove_const_t<T>>,
                      "troupe: Sort moves components, and this type never moves: it is a script, "
                      "immovable, or marked StableAddress.");
        world_.Sort<std::remove_const_t<T>>(less);
    }

    // Observers

    /// Calls `observer(id, component)` after each `T` is added, for as long as the result lives. If an observer removes
    /// the component, the later observers are not called.
    template <detail::Component T, std::invocable<EntityId, T&> Observer>
    Subscription OnAdd(Observer observer) {
        detail::CheckCallbackResult<std::invoke_result_t<Observer&, EntityId, T&>>();
        world_.gate.RequireThawed("OnAdd");
        return Subscription(world_.pools.Assure<T>().onAdd.Add(
            [this, observer = std::move(observer)](EntityId id, void* component) mutable {
                const bool gone = TryGet<T>(id) != component; // an earlier observer removed it
                if (!gone) {
                    observer(id, *static_cast<T*>(component));
                }
                return gone;
            }));
    }

    /// Calls `observer(id, component)` before each `T` goes, whether it is removed or replaced or its entity is
    /// destroyed, for as long as the result lives. The observer must not throw.
    template <detail::Component T, std::invocable<EntityId, T&> Observer>
    Subscription OnRemove(Observer observer) {
        detail::CheckCallbackResult<std::invoke_result_t<Observer&, EntityId, T&>>();
        world_.gate.RequireThawed("OnRemove");
        detail::Pool& pool = world_.pools.Assure<T>();
        world_.pools.ExpectUserCode(pool);
        return Subscription(pool.onRemove.Add([observer = std::move(observer)](EntityId id, void* component) mutable {
            observer(id, *static_cast<T*>(component));
            return false;
        }));
    }

    // Resources

    /// Makes the registry's one object of type `T` from `args`, and returns it. Such a *resource* belongs to no entity,
    /// never moves, and outlives every component. Misuse if there is a `T` already.
    template <class T, class... Args>
    T& EmplaceResource(Args&&... args) {
        world_.gate.RequireThawed("EmplaceResource");
        return world_.resources.Emplace<T>(std::forward<Args>(args)...);
    }

    /// Makes an object that the game owns the resource of its type, and returns it. It must outlive the registry.
    /// Misuse if there is a `T` already.
    template <class T>
    T& BindResource(T& resource) {
        world_.gate.RequireThawed("BindResource");
        world_.resources.Insert("BindResource", resource, nullptr);
        return GetResource<T>();
    }

    template <class T>
    void BindResource(const T&& temporary) = delete;

    /// Removes the resource of type `T`, and destroys it if it is owned. Returns false if there was none. Like a
    /// removed component, it stays in memory until the outermost loop, hook or listener has returned.
    template <class T>
    bool RemoveResource() {
        return world_.RemoveResource(detail::typeInfoOf<std::remove_const_t<T>>) ||
               world_.RemoveResource(detail::typeInfoOf<const T>);
    }

    /// @{
    /// Returns the resource of type `T`. Misuse if there is none, or if it was bound as const and is asked for without.
    template <class T>
    [[nodiscard]] T& GetResource() {
        return world_.resources.Get<T>();
    }
    template <class T>
    [[nodiscard]] const T& GetResource() const {
        return world_.resources.Get<const T>();
    }
    /// @}

    /// @{
    /// Returns the resource of type `T`, or null where `GetResource` would be misuse.
    template <class T>
    [[nodiscard]] T* TryGetResource() noexcept {
        return world_.resources.Find<T>();
    }
    template <class T>
    [[nodiscard]] const T* TryGetResource() const noexcept {
        return world_.resources.Find<const T>();
    }
    /// @}

private:
    friend class detail::SceneState;
    friend detail::World& detail::WorldOf(const Registry&) noexcept;

    explicit Registry(const detail::Heap& heap) noexcept : world_(*this, heap) {}

    /// `pool` may be null.
    std::size_t RemoveAllOf(detail::Pool* pool);

    mutable detail::World world_; // even a loop that only reads counts itself, and keeps its plan
};

TROUPE_DETAIL_INLINE detail::World& detail::WorldOf(const Registry& registry) noexcept {
    return registry.world_;
}

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/registry.ipp"
#endif
