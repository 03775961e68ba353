#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/fwd.hpp"
#include "../stable_address.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace troupe::detail {

/// Any class or enum, but for the types that have another meaning as parameters.
template <class T>
concept Component =
    (std::is_class_v<T> || std::is_enum_v<T> || std::is_union_v<T>) && !std::is_same_v<const T, const EntityId> &&
    !std::is_same_v<const T, const Entity> && !std::is_same_v<const T, const Timestep>;

/// A layer above specialises this for the components that only it may add. Such a one never moves, and cannot be
/// replaced.
template <class T>
struct Hosting {
    static constexpr bool IsHosted = false;

    /// Instantiated by `Add`, for the specialisation to refuse.
    static constexpr void CheckAddable() noexcept {}
};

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
inline constexpr bool MaySort = std::is_move_constructible_v<T> && !StableAddress<T> && !Hosting<T>::IsHosted;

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
    void (*destroy)(void*) noexcept;     ///< Null if there is nothing to do.
    Relocator relocate;                  ///< Null if the type stays where it is.
    void (*swap)(void*, void*) noexcept; ///< Null unless it is plain, small and may move.
    bool plain;                          ///< None of the above runs user code.
    bool isTag;                          ///< It has no data.
};

template <std::size_t Size>
void CopyBytes(void* to, void* from) {
    std::memcpy(to, from, Size);
}

/// Components larger than this cost more to move than their order saves, and are not copied through the stack.
inline constexpr std::size_t SmallComponent = 256;

template <std::size_t Size>
void SwapBytes(void* a, void* b) noexcept {
    std::byte kept[Size];
    std::memcpy(kept, a, Size);
    std::memcpy(a, b, Size);
    std::memcpy(b, kept, Size);
}

/// Whether a T may be built first and copied in afterwards, so that adding or moving it runs no user code.
template <class T>
inline constexpr bool IsPlainValue = std::is_trivially_copyable_v<T> && MayMove<T> && sizeof(T) <= SmallComponent;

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
    ComponentType type{
        &typeInfoOf<T>,    sizeof(T), alignof(T), nullptr, nullptr, nullptr, std::is_trivially_copyable_v<T>,
        std::is_empty_v<T>};
    if constexpr (!std::is_trivially_destructible_v<T>) {
        type.destroy = [](void* object) noexcept { static_cast<T*>(object)->T::~T(); };
    }
    if constexpr (MayMove<T>) {
        type.relocate = RelocatorOf<T>();
    }
    if constexpr (IsPlainValue<T>) {
        type.swap = &SwapBytes<sizeof(T)>;
    }
    return type;
}

template <class T>
inline constexpr ComponentType componentTypeOf = DescribeComponent<T>();

} // namespace troupe::detail
