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

template <class T>
inline constexpr bool MayMove = std::is_move_constructible_v<T> && !StableAddress<T> && !IsScript<T>;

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

/// What untyped code needs to know of a component.
struct ComponentType {
    const TypeInfo* info;
    std::size_t size;
    std::size_t alignment;
    void (*destroy)(void*) noexcept;        ///< Null if there is nothing to do.
    void (*relocate)(void* to, void* from); ///< Null if the type never moves.
    bool plain;                             ///< Neither of the above runs user code.
};

template <std::size_t Size>
void CopyBytes(void* to, void* from) {
    std::memcpy(to, from, Size);
}

template <class T>
constexpr ComponentType DescribeComponent() noexcept {
    ComponentType type{&typeInfoOf<T>, sizeof(T), alignof(T), nullptr, nullptr, std::is_trivially_copyable_v<T>};
    if constexpr (!std::is_trivially_destructible_v<T>) {
        type.destroy = [](void* object) noexcept { static_cast<T*>(object)->T::~T(); };
    }
    if constexpr (MayMove<T> && std::is_trivially_copyable_v<T>) {
        type.relocate = &CopyBytes<sizeof(T)>;
    } else if constexpr (MayMove<T>) {
        type.relocate = [](void* to, void* from) {
            ::new (to) T(std::move(*static_cast<T*>(from)));
            static_cast<T*>(from)->T::~T();
        };
    }
    return type;
}

template <class T>
inline constexpr ComponentType componentTypeOf = DescribeComponent<T>();

// Giving only the first members of an aggregate is ordinary use.
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#endif

/// Builds an aggregate with braces, and anything else with a constructor.
template <class T, class... Args>
TROUPE_DETAIL_INLINE T Make(Args&&... args) {
    constexpr bool isCopy = sizeof...(Args) == 1 && (std::is_same_v<std::remove_cvref_t<Args>, T> && ...);
    if constexpr (sizeof...(Args) == 0) {
        return T();
    } else if constexpr (std::is_aggregate_v<T> && !isCopy && IsScript<T>) {
        return T{{}, static_cast<Args&&>(args)...};
    } else if constexpr ((std::is_aggregate_v<T> && !isCopy) || std::is_enum_v<T>) {
        return T{static_cast<Args&&>(args)...};
    } else {
        return T(static_cast<Args&&>(args)...);
    }
}

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

/// Builds in place. `Make` alone would not do: a small plain type may be returned in registers, and so change address.
template <class T, class... Args>
T& MakeAt(void* address, Args&&... args) {
    if constexpr (sizeof...(Args) != 0 && (std::is_aggregate_v<T> || std::is_enum_v<T>)) {
        return *::new (address) T(Make<T>(static_cast<Args&&>(args)...));
    } else {
        return *::new (address) T(static_cast<Args&&>(args)...);
    }
}

} // namespace detail
} // namespace troupe
