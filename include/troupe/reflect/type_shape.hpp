#pragma once

#include "../core/detail/buffer.hpp"
#include "../scene.hpp"
#include "type_description.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// What the compiler can tell of a type, put into its description.
namespace troupe {

/// Specialise to false for a described type whose copy constructor must not be used: one that would share what it
/// owns, or that is declared but does not compile, as with a `std::vector<std::unique_ptr<T>>` member.
template <class T>
inline constexpr bool CanCopy = std::is_copy_constructible_v<T>;

namespace detail {

template <class T>
struct ContainerOf {
    using Element = void;
};

template <class T, std::size_t Length>
struct ContainerOf<T[Length]> {
    using Element = T;
    static constexpr TypeDescription::Kind Kind = TypeDescription::Kind::Array;

    static std::size_t Count(const void* /*array*/) noexcept { return Length; }
    static void Resize(void* /*array*/, std::size_t /*count*/) {}
    static void* Elements(void* array) noexcept { return array; }
};

template <class T, std::size_t Length>
struct ContainerOf<std::array<T, Length>> : ContainerOf<T[Greater<std::size_t>(Length, 1)]> {
    static std::size_t Count(const void* /*array*/) noexcept { return Length; }
    static void* Elements(void* array) noexcept { return static_cast<std::array<T, Length>*>(array)->data(); }
};

template <class T, class Allocator>
struct ContainerOf<std::vector<T, Allocator>> {
    static_assert(!std::is_same_v<T, bool>,
                  "troupe: a std::vector<bool> has no elements to point at. Use a std::vector<std::uint8_t>.");

    using Element = T;
    using Vector = std::vector<T, Allocator>;
    static constexpr TypeDescription::Kind Kind = TypeDescription::Kind::Vector;

    static std::size_t Count(const void* vector) noexcept { return static_cast<const Vector*>(vector)->size(); }
    static void Resize(void* vector, std::size_t count) { static_cast<Vector*>(vector)->resize(count); }
    static void* Elements(void* vector) noexcept { return static_cast<Vector*>(vector)->data(); }
};

template <class T>
struct ContainerOf<std::optional<T>> {
    static_assert(
        !std::is_same_v<T, Entity> && !std::is_same_v<T, EntityId> && !requires(T inner) { inner.has_value(); },
        "troupe: an entity or an optional can be null already, so a file could not tell an optional one "
        "that is empty from one that holds null. Leave out the std::optional.");

    using Element = T;
    static constexpr TypeDescription::Kind Kind = TypeDescription::Kind::Optional;

    static std::size_t Count(const void* held) noexcept { return *static_cast<const std::optional<T>*>(held) ? 1 : 0; }
    static void Resize(void* held, std::size_t count) {
        if (count != Count(held)) {
            std::optional<T>& optional = *static_cast<std::optional<T>*>(held);
            count != 0 ? void(optional.emplace()) : optional.reset();
        }
    }
    static void* Elements(void* held) noexcept {
        return Count(held) != 0 ? AddressOf(**static_cast<std::optional<T>*>(held)) : nullptr;
    }
};

template <class T>
inline constexpr bool IsContainer = !std::is_void_v<typename ContainerOf<T>::Element>;

/// A type that needs no describing.
template <class T>
inline constexpr bool IsBuiltIn =
    (std::is_integral_v<T> && sizeof(T) <= 8) || std::is_same_v<T, float> || std::is_same_v<T, double> ||
    std::is_same_v<T, std::string> || std::is_same_v<T, Entity> || std::is_same_v<T, EntityId> || IsContainer<T>;

template <class T>
concept Describable = Component<T> && !std::is_const_v<T> && !IsBuiltIn<T>;

template <class T>
constexpr TypeDescription::Kind KindOfType() noexcept {
    using Kind = TypeDescription::Kind;
    if constexpr (IsContainer<T>) {
        return ContainerOf<T>::Kind;
    } else {
        return std::is_same_v<T, bool>          ? Kind::Boolean
               : std::is_integral_v<T>          ? Kind::Integer
               : std::is_floating_point_v<T>    ? Kind::Float
               : std::is_same_v<T, std::string> ? Kind::String
               : std::is_enum_v<T>              ? Kind::Enum
               : IsBuiltIn<T>                   ? Kind::Entity
                                                : Kind::Object;
    }
}

template <class T>
void DescribeShape(TypeDescription& type) noexcept {
    type.kind = KindOfType<T>();
    type.size = sizeof(T);
    type.internal.alignment = alignof(T);
    type.internal.isHandle = std::is_same_v<T, Entity>;
    if constexpr (std::is_enum_v<T>) {
        type.isSigned = std::is_signed_v<std::underlying_type_t<T>>;
    } else if constexpr (IsContainer<T>) {
        type.internal.count = &ContainerOf<T>::Count;
        type.internal.resize = &ContainerOf<T>::Resize;
        type.internal.elements = &ContainerOf<T>::Elements;
    } else {
        type.isSigned = std::is_signed_v<T>;
    }
}

/// A new T is built from copies of `args`.
template <class T, class... Args>
void DescribeLifetime(TypeOperations& operations, Args&&... args) {
    if constexpr (requires(const T& object) { object.WasBuiltFrom(std::as_const(args)...); }) {
        operations.wasBuiltAlike = Function<bool(const void*)>(
            [args...](const void* at) { return static_cast<const T*>(at)->WasBuiltFrom(args...); });
    }
    if constexpr (sizeof...(Args) != 0 || std::is_default_constructible_v<T>) {
        operations.construct =
            Function<void(void*)>([... args = std::forward<Args>(args)](void* at) { MakeAt<T>(at, args...); });
    }
    if constexpr (CanCopy<T>) {
        operations.copy = [](void* to, const void* from) { ::new (to) T(*static_cast<const T*>(from)); };
    }
    operations.destroy = componentTypeOf<T>.destroy;
}

/// For a type that is only ever a field or an item, and so is never copied alone.
template <class T>
void DescribeDefault(TypeOperations& operations) {
    if constexpr (std::is_default_constructible_v<T>) {
        operations.construct = Function<void(void*)>([](void* at) { MakeAt<T>(at); });
        operations.destroy = [](void* at) noexcept { static_cast<T*>(at)->~T(); };
    }
}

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

/// A pointer to a data member begins with the member's offset: all of it on most compilers, and 32 bits on MSVC.
template <class Member, class Class>
std::size_t OffsetOf(Member Class::* member) noexcept {
#ifdef _MSC_VER
    std::int32_t offset = 0;
#else
    std::ptrdiff_t offset = 0;
#endif
    std::memcpy(&offset, &member, sizeof offset);
    return static_cast<std::size_t>(offset);
}

} // namespace detail
} // namespace troupe
