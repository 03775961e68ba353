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
#include <span>
#include <string_view>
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
/// *Misuse* is a call that breaks a stated rule. Every build prints a report and aborts: see `SetMisuseHandler`. That,
/// `EntityId` and `Subscription` are in `core/`.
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
    void Destroy(EntityId id) { world_.Destroy(id); }

    /// Destroys every entity. Resources and observers stay.
    void Clear() { world_.remover.Clear(); }

    /// True if the id names an entity that has not been destroyed. False for the null id.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsAlive(EntityId id) const noexcept { return world_.entities.IsAlive(id); }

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

    /// Gives the entity a `T` made from `args`, and returns it. An aggregate is built with braces, and any other type
    /// with a constructor.
    ///
    /// Misuse if the entity is dead, is being destroyed, or has a `T` already: see `AddOrReplace`. Do not use the
    /// reference if an add observer may have removed the component again.
    template <detail::Component T, class... Args>
    TROUPE_DETAIL_INLINE T& Add(EntityId id, Args&&... args) {
        return detail::Add<T>(world_, "Add", id, static_cast<Args&&>(args)...);
    }

    /// Adds a `T` that is written in braces, as in `Add<T>(id, {.x = 1})`.
    template <detail::Component T>
    TROUPE_DETAIL_INLINE T& Add(EntityId id, std::type_identity_t<T>&& value) {
        return detail::Add<T>(world_, "Add", id, static_cast<T&&>(value));
    }

    /// As `Add`, but the entity may have a `T` already. It builds the new value, removes the old one, and then adds.
    /// Observers see both the removal and the addition.
    template <detail::Component T, class... Args>
    T& AddOrReplace(EntityId id, Args&&... args) {
        return detail::AddOrReplace<T>(world_, "AddOrReplace", id, std::forward<Args>(args)...);
    }

    /// Adds or replaces a `T` that is written in braces.
    template <detail::Component T>
    T& AddOrReplace(EntityId id, std::type_identity_t<T>&& value) {
        return detail::AddOrReplace<T>(world_, "AddOrReplace", id, std::move(value));
    }

    /// Removes the entity's `T`. Returns false if it had none, or if the id is dead or null.
    template <detail::Component T>
    TROUPE_DETAIL_INLINE bool Remove(EntityId id) {
        return world_.Remove("Remove", world_.pools.Find<T>(), id);
    }

    /// @{
    /// Returns the entity's `T`. Misuse if the entity is dead or has no `T`: see `TryGet`.
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T& Get(EntityId id) {
        return world_.Get<T>("Get", id);
    }
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE const T& Get(EntityId id) const {
        return world_.Get<T>("Get", id);
    }
    /// @}

    /// @{
    /// Returns the entity's `T`, or null if it has none or the id is dead or null.
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGet(EntityId id) noexcept {
        return world_.TryGet<T>(id);
    }
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE const T* TryGet(EntityId id) const noexcept {
        return world_.TryGet<T>(id);
    }
    /// @}

    /// True if the entity has a component of each of these types. False for a dead or null id.
    template <detail::Component T, detail::Component... More>
    [[nodiscard]] TROUPE_DETAIL_INLINE bool Has(EntityId id) const noexcept {
        return ((world_.TryGet<T>(id) != nullptr) && ... && (world_.TryGet<More>(id) != nullptr));
    }

    /// Returns how many entities have a `T`.
    template <detail::Component T>
    [[nodiscard]] std::size_t Count() const noexcept {
        const detail::Pool* pool = world_.pools.Find<T>();
        return pool != nullptr ? pool->Count() : 0;
    }

    /// Returns the names of the entity's component types, in the order in which the registry first met them. The
    /// compiler spells them, so show them, and do not store them. Misuse if the entity is dead.
    [[nodiscard]] std::vector<std::string_view> GetComponentNames(EntityId id) const;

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
    /// filters `With` and `Without`. A const registry gives only const components.
    template <class... Ts>
    [[nodiscard]] troupe::View<Ts...> View() noexcept {
        return troupe::View<Ts...>(world_);
    }
    template <class... Ts>
    [[nodiscard]] troupe::View<Ts...> View() const noexcept {
        detail::CheckReadOnly(detail::FetchedOf<Ts...>{});
        return troupe::View<Ts...>(world_);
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
    /// Inside a loop, hook or listener, it keeps `less` and waits until that has returned. `less` may be given copies
    /// of the components, and changing the registry from it is misuse. It does not compile for a type that never moves.
    template <detail::Component T, std::predicate<const T&, const T&> Less>
    void Sort(Less less) {
        static_assert(detail::MaySort<std::remove_const_t<T>>,
                      "troupe: Sort moves components, and this type never moves: it is a script, "
                      "immovable, or marked StableAddress.");
        world_.Sort<std::remove_const_t<T>>(std::move(less));
    }

    // Observers

    /// Calls `observer(id, component)` after each `T` is added, for as long as the result lives. If an observer removes
    /// the component, the later observers are not called.
    template <detail::Component T, std::invocable<EntityId, T&> Observer>
    Subscription OnAdd(Observer observer) {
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

    mutable detail::World world_; // even a loop that only reads counts itself, and keeps its plan
};

TROUPE_DETAIL_INLINE detail::World& detail::WorldOf(const Registry& registry) noexcept {
    return registry.world_;
}

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/registry.ipp"
#endif
