#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/construct.hpp"
#include "../../core/entity_id.hpp"
#include "component_type.hpp"
#include "world.hpp"

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

// The typed side of changing components, shared by Registry and Entity. Each passes its own name for the operation.
namespace troupe::detail {

/// Runs `build(pool, position)` as the middle of an insertion.
template <class T, class Build>
T& InsertWith(World& world, const char* operation, Pool& pool, EntityId id, bool replace, Build build) {
    const Inserter::Builder call = [](void* self, Pool& into, std::uint32_t position) {
        (*static_cast<Build*>(self))(into, position);
    };
    return *static_cast<T*>(world.inserter.Insert(operation, typeInfoOf<T>, pool, id, replace, call, &build));
}

template <class T, class... Args>
T& Insert(World& world, const char* operation, EntityId id, bool replace, Args&&... args) {
    return InsertWith<T>(
        world, operation, world.pools.Assure<T>(), id, replace,
        [&](Pool& pool, std::uint32_t position) { MakeAt<T>(pool.Address(position), static_cast<Args&&>(args)...); });
}

template <class T>
constexpr void CheckAddable() noexcept {
    Hosting<T>::CheckAddable();
    static_assert(!std::is_const_v<T>, "troupe: add the type without const.");
}

template <class T, class... Args>
TROUPE_DETAIL_INLINE T& Add(World& world, const char* operation, EntityId id, Args&&... args) {
    CheckAddable<T>();
    if constexpr (IsPlainValue<T>) {
        T value = Make<T>(static_cast<Args&&>(args)...);
        Pool& pool = world.pools.Assure<T>();
        void* address = world.TryAttach(pool, id);
        if (address == nullptr) {
            address = world.inserter.Attach(operation, typeInfoOf<T>, pool, id);
        }
        const bool observed = !pool.onAdd.Empty();
        T* const added = ::new (address) T(static_cast<T&&>(value));
        return TROUPE_DETAIL_RARELY(observed) ? *static_cast<T*>(world.inserter.Announce(pool, id, added)) : *added;
    } else {
        return Insert<T>(world, operation, id, false, static_cast<Args&&>(args)...);
    }
}

template <class T, class... Args>
T& AddOrReplace(World& world, const char* operation, EntityId id, Args&&... args) {
    CheckAddable<T>();
    if constexpr (IsPlainValue<T>) {
        T value = Make<T>(static_cast<Args&&>(args)...);
        T* const old = world.TryGet<T>(id);
        if (old != nullptr && world.inserter.MayOverwrite(world.pools.Assure<T>())) {
            return *::new (static_cast<void*>(old)) T(std::move(value));
        }
        return Insert<T>(world, operation, id, true, std::move(value));
    } else {
        return Insert<T>(world, operation, id, true, static_cast<Args&&>(args)...);
    }
}

template <class T, class... Args>
T& GetOrAdd(World& world, const char* operation, EntityId id, Args&&... args) {
    T* const found = world.TryGet<T>(id);
    return found != nullptr ? *found : Add<std::remove_const_t<T>>(world, operation, id, static_cast<Args&&>(args)...);
}

template <class T, class... Args>
T& Set(World& world, const char* operation, EntityId id, Args&&... args) {
    static_assert(std::is_move_assignable_v<T>,
                  "troupe: Set assigns to the component, and this type cannot be assigned. Use the AddOrReplace form.");
    T* const found = world.TryGet<T>(id);
    if (found == nullptr) {
        return Add<T>(world, operation, id, static_cast<Args&&>(args)...);
    }
    {
        const HoldUnlessFrozen keepFound(world.gate); // a constructor or an assignment may change the registry
        *found = Make<T>(static_cast<Args&&>(args)...);
    }
    T* const now = world.TryGet<T>(id);
    return now != nullptr ? *now : *found;
}

/// Returns how many it removed.
template <class... Ts>
std::size_t RemoveEach(World& world, const char* operation, EntityId id) {
    std::size_t removed = 0;
    ((removed += world.Remove(operation, world.pools.Find<Ts>(), id) ? 1U : 0U), ...);
    return removed;
}

} // namespace troupe::detail
