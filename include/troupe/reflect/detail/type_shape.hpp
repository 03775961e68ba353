#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../scene.hpp"
#include "../type_description.hpp"

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

// What the compiler can tell of a type, put into its description.
namespace troupe::detail {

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

/// A constant for each type, so that describing one makes no code but a container's three functions.
struct TypeShape {
    const TypeInfo* info;
    TypeDescription::Kind kind;
    std::size_t size;
    std::size_t alignment;
    bool isSigned;
    bool isHandle;

    // For a container:
    const TypeShape* element = nullptr;
    decltype(TypeOperations::count) count = nullptr;
    decltype(TypeOperations::resize) resize = nullptr;
    decltype(TypeOperations::elements) elements = nullptr;

    /// Leaves the description's identity and its element to the caller.
    void CopyTo(TypeDescription& type) const noexcept {
        type.kind = kind;
        type.size = size;
        type.isSigned = isSigned;
        type.internal.alignment = alignment;
        type.internal.isHandle = isHandle;
        type.internal.count = count;
        type.internal.resize = resize;
        type.internal.elements = elements;
    }
};

template <class T>
constexpr TypeShape MakeShape() noexcept;

template <class T>
inline constexpr TypeShape shapeOf = MakeShape<T>();

template <class T>
constexpr TypeShape MakeShape() noexcept {
    static_assert(!std::is_const_v<T> && (IsBuiltIn<T> || Describable<T>),
                  "troupe: a field is a bool, an integer, a float or double, a std::string, an Entity or EntityId, a "
                  "described enum or class, or an array, std::vector or std::optional of those. It is not const.");
    TypeShape shape{&typeInfoOf<T>, KindOfType<T>(), sizeof(T), alignof(T), false, std::is_same_v<T, Entity>};
    if constexpr (std::is_enum_v<T>) {
        shape.isSigned = std::is_signed_v<std::underlying_type_t<T>>;
    } else if constexpr (std::is_arithmetic_v<T>) {
        shape.isSigned = std::is_signed_v<T>;
    } else if constexpr (IsContainer<T>) {
        shape.element = &shapeOf<typename ContainerOf<T>::Element>;
        shape.count = &ContainerOf<T>::Count;
        shape.resize = &ContainerOf<T>::Resize;
        shape.elements = &ContainerOf<T>::Elements;
    }
    return shape;
}

/// What a member is described as. A class of troupe's that extends one type may ask to be taken for it.
template <class T>
struct FieldTypeOf {
    using Type = T;
};

template <class T>
    requires std::is_base_of_v<typename T::TroupeFieldType, T>
struct FieldTypeOf<T> {
    using Type = typename T::TroupeFieldType;
};

template <class T>
void DescribeShape(TypeDescription& type) noexcept {
    shapeOf<T>.CopyTo(type);
}

} // namespace troupe::detail
