/// @file
/// `EntityId`, the name of an entity. Include `<troupe/core.hpp>`.
#pragma once

#include "config.hpp"

#include <compare>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <typeindex> // the lightest header that declares std::hash

namespace troupe {

class Entity;
class EntityId;

namespace detail {
class World;
class WorldHost;
struct ArgumentScene;
TROUPE_DETAIL_INLINE constexpr EntityId MakeId(std::uint32_t index, std::uint32_t generation) noexcept;
TROUPE_DETAIL_INLINE const WorldHost* HostOfEntity(const Entity& entity) noexcept;
} // namespace detail

/// Names an entity of one registry or scene. It is eight bytes, and safe to keep: once the entity is destroyed, the id
/// is dead for good, unless the scene is rewound. Ids compare with `==` and `<`, and have a `std::hash`.
class EntityId {
public:
    class Argument;

    /// Makes the null id, which names no entity.
    constexpr EntityId() noexcept = default;

    /// Returns the id that `ToInteger` gave this number for. Any other number gives an id that is not alive, unless it
    /// happens to be that of a living entity.
    [[nodiscard]] static constexpr EntityId FromInteger(std::uint64_t bits) noexcept {
        EntityId id;
        id.bits_ = bits;
        // A free slot has an even generation above zero, and must match no id.
        return id.GetGeneration() % 2 != 0 || id.GetGeneration() == 0 ? id : EntityId();
    }

    /// Returns the whole id as a number, for a user-data field or a message. The null id is zero.
    [[nodiscard]] constexpr std::uint64_t ToInteger() const noexcept { return bits_; }

    /// Returns the entity's slot. Slots are reused, so this is unique among living entities only.
    [[nodiscard]] TROUPE_DETAIL_INLINE constexpr std::uint32_t GetIndex() const noexcept {
        return static_cast<std::uint32_t>(bits_);
    }

    /// Returns the number that tells apart the entities that have used one slot.
    [[nodiscard]] TROUPE_DETAIL_INLINE constexpr std::uint32_t GetGeneration() const noexcept {
        return static_cast<std::uint32_t>(bits_ >> 32U);
    }

    /// True unless the id is null. It does not say that the entity is alive: see `Registry::IsAlive`.
    constexpr explicit operator bool() const noexcept { return bits_ != 0; }

    /// True if both name the same entity, or both are null.
    friend constexpr bool operator==(EntityId, EntityId) noexcept = default;

    /// Orders ids by index, and then by generation.
    friend constexpr std::strong_ordering operator<=>(EntityId a, EntityId b) noexcept {
        return a.GetIndex() != b.GetIndex() ? a.GetIndex() <=> b.GetIndex() : a.bits_ <=> b.bits_;
    }

private:
    friend constexpr EntityId detail::MakeId(std::uint32_t, std::uint32_t) noexcept;

    std::uint64_t bits_ = 0; // one word, since g++ takes a pair apart through vector registers
};

/// The type of a parameter that takes an id. Pass it an `EntityId`, an `Entity`, or anything that converts to one.
///
/// It remembers the scene of an `Entity`. The same id would name a stranger in another scene or registry, so a function
/// of one of those reports misuse. A plain `EntityId` does not know its scene, and is not checked.
class EntityId::Argument {
public:
    /// Makes the null id.
    constexpr Argument() noexcept = default;

    /// @{
    /// Takes an id, or what converts to one.
    TROUPE_DETAIL_INLINE constexpr Argument(EntityId id) noexcept : id_(id) {}

    template <class Named>
        requires std::is_convertible_v<Named, EntityId> && (!std::is_same_v<std::remove_cvref_t<Named>, EntityId>) &&
                 (!std::is_same_v<std::remove_cvref_t<Named>, Argument>)
    TROUPE_DETAIL_INLINE constexpr Argument(Named&& named) {
        if constexpr (requires { detail::HostOfEntity(named); }) {
            host_ = detail::HostOfEntity(named);
        }
        const EntityId id = static_cast<Named&&>(named);
        id_ = id;
    }
    /// @}

    /// Converts to the id.
    TROUPE_DETAIL_INLINE constexpr operator EntityId() const noexcept { return id_; }

private:
    friend struct detail::ArgumentScene;
    friend class detail::World; // its `Own` is on the path of every `Get`, where at -O0 each inlined call counts

    EntityId id_;
    const detail::WorldHost* host_ = nullptr;
};

/// Reads the scene that an argument came from.
struct detail::ArgumentScene {
    /// Null for a plain id.
    TROUPE_DETAIL_INLINE static const WorldHost* Of(const EntityId::Argument& id) noexcept { return id.host_; }
};

TROUPE_DETAIL_INLINE constexpr EntityId detail::MakeId(std::uint32_t index, std::uint32_t generation) noexcept {
    EntityId id;
    id.bits_ = std::uint64_t{generation} << 32U | index;
    return id;
}

} // namespace troupe

/// Lets an `EntityId` be the key of an unordered container.
template <>
struct std::hash<troupe::EntityId> {
    /// Returns a hash of the index and the generation.
    std::size_t operator()(troupe::EntityId id) const noexcept {
        return id.GetIndex() + std::size_t{id.GetGeneration()} * std::size_t{0x9E3779B1U};
    }
};
