#pragma once

#include "../core/config.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/entity_id.hpp"
#include "../core/subscription.hpp"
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

/// While one lives, what is removed stays in memory and nothing moves. See `Registry::Defer`.
class [[nodiscard]] DeferScope {
public:
    DeferScope(DeferScope&& other) noexcept : gate_(std::exchange(other.gate_, nullptr)) {}
    DeferScope& operator=(DeferScope&&) = delete;
    ~DeferScope() noexcept(false) { // NOLINT(performance-noexcept-destructor): a postponed Sort may throw
        if (gate_ != nullptr) {
            gate_->Leave();
        }
    }

private:
    friend class Registry;

    // A frozen registry is held already, and its gate must not be touched from other threads.
    explicit DeferScope(detail::Gate& gate) noexcept : gate_(gate.frozen == nullptr ? &gate : nullptr) {
        if (gate_ != nullptr) {
            gate_->Enter();
        }
    }

    detail::Gate* gate_;
};

/// Entities and their components. Any change is safe inside any loop, hook or listener.
class Registry : detail::Pinned {
public:
    Registry() noexcept : Registry(detail::Heap()) {}

    /// Takes its memory from `memory`, which must outlive it: a `std::pmr::memory_resource`, or anything like one.
    template <detail::MemoryResource Memory>
    explicit Registry(Memory& memory) noexcept : Registry(detail::Heap(memory)) {}

    // Entities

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

    /// Harmless on a dead or null id.
    void Destroy(EntityId id) { world_.Destroy(id); }

    /// Destroys every entity. Resources and observers stay.
    void Clear() { world_.remover.Clear(); }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsAlive(EntityId id) const noexcept { return world_.entities.IsAlive(id); }
    [[nodiscard]] std::size_t Size() const noexcept { return world_.entities.Living(); }

    /// Makes room for this many entities in all; or, given types, for this many components of each.
    template <detail::Component... Ts>
    void Reserve(std::size_t count) {
        world_.gate.RequireThawed("Reserve");
        if constexpr (sizeof...(Ts) == 0) {
            world_.entities.Reserve(count);
        }
        (world_.pools.Assure<Ts>().Reserve(count), ...);
    }

    // Components

    /// Misuse if the entity has one. Adding never moves another component. The reference is not to be used if an
    /// observer has removed the component again.
    template <detail::Component T, class... Args>
    TROUPE_DETAIL_INLINE T& Add(EntityId id, Args&&... args) {
        return detail::Add<T>(world_, "Add", id, static_cast<Args&&>(args)...);
    }

    /// For `Add<T>(id, {.x = 1})`.
    template <detail::Component T>
    TROUPE_DETAIL_INLINE T& Add(EntityId id, std::type_identity_t<T>&& value) {
        return detail::Add<T>(world_, "Add", id, static_cast<T&&>(value));
    }

    /// Builds the new value, then removes any old one, then adds. Observers see the removal and the addition.
    template <detail::Component T, class... Args>
    T& AddOrReplace(EntityId id, Args&&... args) {
        return detail::AddOrReplace<T>(world_, "AddOrReplace", id, std::forward<Args>(args)...);
    }

    template <detail::Component T>
    T& AddOrReplace(EntityId id, std::type_identity_t<T>&& value) {
        return detail::AddOrReplace<T>(world_, "AddOrReplace", id, std::move(value));
    }

    /// False if it was not there.
    template <detail::Component T>
    TROUPE_DETAIL_INLINE bool Remove(EntityId id) {
        return world_.Remove("Remove", world_.pools.Find<T>(), id);
    }

    /// Misuse if it is not there.
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T& Get(EntityId id) {
        return world_.Get<T>("Get", id);
    }
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE const T& Get(EntityId id) const {
        return world_.Get<T>("Get", id);
    }

    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* TryGet(EntityId id) noexcept {
        return world_.TryGet<T>(id);
    }
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE const T* TryGet(EntityId id) const noexcept {
        return world_.TryGet<T>(id);
    }

    /// Whether it has all of them.
    template <detail::Component T, detail::Component... More>
    [[nodiscard]] TROUPE_DETAIL_INLINE bool Has(EntityId id) const noexcept {
        return ((world_.TryGet<T>(id) != nullptr) && ... && (world_.TryGet<More>(id) != nullptr));
    }

    template <detail::Component T>
    [[nodiscard]] std::size_t Count() const noexcept {
        const detail::Pool* pool = world_.pools.Find<T>();
        return pool != nullptr ? pool->Count() : 0;
    }

    /// The names of the entity's component types, in the order the registry first met them. They are spelt by the
    /// compiler: show them, but do not store them.
    [[nodiscard]] std::vector<std::string_view> GetComponentNames(EntityId id) const {
        world_.checks.RequireAlive("GetComponentNames", nullptr, id);
        std::vector<std::string_view> names;
        world_.entities.ForEachPool(
            id.GetIndex(), [&](std::uint32_t number) { names.push_back(world_.pools[number].Type().info->name); });
        return names;
    }

    // Loops

    /// Calls `body` for each entity that has what its parameters ask for.
    template <class... Filters, class Body>
    TROUPE_DETAIL_INLINE void Each(Body&& body) {
        detail::Each<EntityId, false, Filters...>(world_, body);
    }
    template <class... Filters, class Body>
    TROUPE_DETAIL_INLINE void Each(Body&& body) const {
        detail::Each<EntityId, true, Filters...>(world_, body);
    }

    template <class... Ts>
    [[nodiscard]] troupe::View<Ts...> View() noexcept {
        return troupe::View<Ts...>(world_);
    }
    template <class... Ts>
    [[nodiscard]] troupe::View<Ts...> View() const noexcept {
        detail::CheckReadOnly(detail::FetchedOf<Ts...>{});
        return troupe::View<Ts...>(world_);
    }

    /// Does for the game's own code what a loop does for its body.
    DeferScope Defer() noexcept { return DeferScope(world_.gate); }

    // Order. Both move components, and both wait for any loop, hook or listener to return.

    /// Reorders the pools so that every view is a few long runs, and gives back unused memory. It undoes any `Sort`.
    void Compact() { world_.Compact(); }

    /// A stable sort. Loops that require T then follow its order.
    template <detail::Component T, std::predicate<const T&, const T&> Less>
    void Sort(Less less) {
        static_assert(detail::MaySort<std::remove_const_t<T>>,
                      "troupe: Sort moves components, and this type never moves: it is a script, "
                      "immovable, or marked StableAddress.");
        world_.Sort<std::remove_const_t<T>>(std::move(less));
    }

    // Observers

    /// Called after a T is added.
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

    /// Called before a T goes, however it goes. It must not throw.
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

    // Resources: one of each type, outliving every component.

    template <class T, class... Args>
    T& EmplaceResource(Args&&... args) {
        world_.gate.RequireThawed("EmplaceResource");
        return world_.resources.Emplace<T>(std::forward<Args>(args)...);
    }

    /// Lends an object that the game owns. It must outlive the registry.
    template <class T>
    T& BindResource(T& resource) {
        world_.gate.RequireThawed("BindResource");
        world_.resources.Insert("BindResource", resource, nullptr);
        return GetResource<T>();
    }

    template <class T>
    void BindResource(const T&& temporary) = delete;

    template <class T>
    [[nodiscard]] T& GetResource() {
        return world_.resources.Get<T>();
    }
    template <class T>
    [[nodiscard]] const T& GetResource() const {
        return world_.resources.Get<const T>();
    }

    template <class T>
    [[nodiscard]] T* TryGetResource() noexcept {
        return world_.resources.Find<T>();
    }
    template <class T>
    [[nodiscard]] const T* TryGetResource() const noexcept {
        return world_.resources.Find<const T>();
    }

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
