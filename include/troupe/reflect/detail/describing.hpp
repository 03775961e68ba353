#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/function.hpp"
#include "../../scene.hpp"
#include "../can_copy.hpp"
#include "../type_description.hpp"
#include "method_shape.hpp"
#include "type_shape.hpp"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

// What the templates of TypeCatalog and TypeBuilder call to fill in a description.
namespace troupe::detail {

class TypeTable;

using NameList = std::initializer_list<std::string_view>;

/// `member` is the address of a pointer to the data member.
void AddField(TypeTable& table, TypeDescription& owner, std::string_view name, const TypeShape& shape,
              const void* member, NameList formerNames);
void AddAccessors(TypeTable& table, TypeDescription& owner, std::string_view name, const TypeShape& stored, Lender lend,
                  bool mayRefuse, NameList formerNames);
void StoreAsAnother(TypeTable& table, TypeDescription& type, const TypeShape& stored, Lender lend, bool mayRefuse);
void AddMethod(TypeTable& table, TypeDescription& owner, std::string_view name, const MethodShape& shape,
               NameList formerNames);
void AddEnumerator(TypeDescription& owner, std::string_view name, std::int64_t value, NameList formerNames);
void AddFormerName(TypeTable& table, TypeDescription& type, std::string_view name);
void SetConstructor(TypeOperations& operations, void (*construct)(void*));

/// How to make and destroy a T. A new one is built from copies of `args`.
template <class T, class... Args>
void DescribeLifetime(TypeOperations& operations, Args&&... args) {
    if constexpr (requires(const T& object) { object.WasBuiltFrom(std::as_const(args)...); }) {
        operations.wasBuiltAlike = Function<bool(const void*)>(
            [args...](const void* at) { return static_cast<const T*>(at)->WasBuiltFrom(args...); });
    }
    if constexpr (sizeof...(Args) != 0) {
        operations.construct =
            Function<void(void*)>([... args = std::forward<Args>(args)](void* at) { MakeAt<T>(at, args...); });
    } else if constexpr (std::is_default_constructible_v<T>) {
        SetConstructor(operations, [](void* at) { MakeAt<T>(at); });
    }
    if constexpr (std::is_destructible_v<T> && !std::is_trivially_destructible_v<T>) {
        operations.destroy = [](void* at) noexcept { static_cast<T*>(at)->T::~T(); };
    }
}

/// Not for a type that is only ever a field or an item, which is never copied alone.
template <class T>
void DescribeCopying([[maybe_unused]] TypeOperations& operations) noexcept {
    if constexpr (CanCopy<T>) {
        operations.copy = [](void* to, const void* from) { ::new (to) T(*static_cast<const T*>(from)); };
    }
}

/// What untyped code can do with a described resource.
struct ResourceOperations {
    /// Null if there is none, or if it is wanted `writable` and was bound as const.
    void* (*find)(Registry& registry, bool writable) noexcept;

    /// Makes the resource with `build(address)`.
    void (*add)(Registry& registry, FunctionRef<void(void*)> build);
    bool (*remove)(Registry& registry);
    const ResourceType* type;
};

template <class T>
inline constexpr ResourceOperations resourceOperationsOf{
    [](Registry& registry, bool writable) noexcept -> void* {
        return writable ? registry.TryGetResource<T>() : const_cast<T*>(registry.TryGetResource<const T>());
    },
    [](Registry& registry, FunctionRef<void(void*)> build) {
        WorldOf(registry).gate.RequireThawed("Adding a described resource");
        WorldOf(registry).resources.Build<T>(
            [build](void* at) { return build(at), std::launder(static_cast<T*>(at)); });
    },
    [](Registry& registry) { return registry.RemoveResource<T>(); }, &resourceTypeOf<T>};

template <class E>
void DescribeEvent(TypeOperations& operations) noexcept {
    operations.send = [](EventChannel& events, EntityId target, void* event, bool queued) {
        queued ? events.Enqueue(target, std::move(*static_cast<E*>(event)))
               : events.Publish(target, *static_cast<E*>(event));
    };
    operations.subscribe = [](EventChannel& events, EntityId target, TypeOperations::EventSink sink) {
        auto listener = [sink = std::move(sink)](EntityId to, const E& event) mutable {
            return sink(to, AddressOf(event)) ? Propagation::Stop : Propagation::Continue;
        };
        return target ? events.Subscribe<E>(target, std::move(listener)) : events.Subscribe<E>(std::move(listener));
    };
}

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "describing.ipp"
#endif
