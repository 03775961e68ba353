#pragma once

#include "../core/config.hpp"
#include "../core/fwd.hpp"
#include "../core/type_info.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace troupe {

/// Specialise to true for a component that others point at: it then never moves.
template <class T>
inline constexpr bool StableAddress = false;

namespace detail {

/// Any class or enum, but for the types that have another meaning as parameters.
template <class T>
concept Component =
    (std::is_class_v<T> || std::is_enum_v<T> || std::is_union_v<T>) && !std::is_same_v<const T, const EntityId> &&
    !std::is_same_v<const T, const Entity> && !std::is_same_v<const T, const Timestep>;

template <class T>
inline constexpr bool IsScript = std::is_base_of_v<ScriptableEntity, T>;

/// Fits a copy and a move constructor equally, so a type that has both cannot be built from it.
template <class T>
struct EitherReference {
    operator const T&();
    operator T&&();
};

/// A destructor and no move constructor: "moving" one would copy it, and then release what the copy refers to.
template <class T>
concept OnlyCopies = !std::is_trivially_destructible_v<T> && std::is_copy_constructible_v<T> &&
                     std::is_constructible_v<T, EitherReference<T>>;

template <class T>
inline constexpr bool MaySort = std::is_move_constructible_v<T> && !StableAddress<T> && !IsScript<T>;

/// Whether troupe moves a T without being asked to for that type.
template <class T>
inline constexpr bool MayMove = MaySort<T> && !OnlyCopies<T>;

/// Pages hold a power of two of components, up to 2048 and 32 KiB.
constexpr std::uint32_t PageShiftFor(std::size_t size) noexcept {
    std::uint32_t shift = 11;
    while (shift > 0 && (size << shift) > 32768) {
        --shift;
    }
    return shift;
}

template <class T>
inline constexpr std::uint32_t PageShift = PageShiftFor(sizeof(T));

using Relocator = void (*)(void* to, void* from);

/// What untyped code needs to know of a component.
struct ComponentType {
    const TypeInfo* info;
    std::size_t size;
    std::size_t alignment;
    void (*destroy)(void*) noexcept; ///< Null if there is nothing to do.
    Relocator relocate;              ///< Null if the type stays where it is.
    bool plain;                      ///< Neither of the above runs user code.
};

template <std::size_t Size>
void CopyBytes(void* to, void* from) {
    std::memcpy(to, from, Size);
}

template <class T>
constexpr Relocator RelocatorOf() noexcept {
    if constexpr (std::is_trivially_copyable_v<T>) {
        return &CopyBytes<sizeof(T)>;
    } else {
        return [](void* to, void* from) {
            ::new (to) T(std::move(*static_cast<T*>(from)));
            static_cast<T*>(from)->T::~T();
        };
    }
}

template <class T>
constexpr ComponentType DescribeComponent() noexcept {
    ComponentType type{&typeInfoOf<T>, sizeof(T), alignof(T), nullptr, nullptr, std::is_trivially_copyable_v<T>};
    if constexpr (!std::is_trivially_destructible_v<T>) {
        type.destroy = [](void* object) noexcept { static_cast<T*>(object)->T::~T(); };
    }
    if constexpr (MayMove<T>) {
        type.relocate = RelocatorOf<T>();
    }
    return type;
}

template <class T>
inline constexpr ComponentType componentTypeOf = DescribeComponent<T>();

} // namespace detail
} // namespace troupe
