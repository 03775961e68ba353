/// @file
/// `EntityId`, the name of an entity. Include `<troupe/core.hpp>`.
#pragma once

#include "config.hpp"

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view> // the lightest header that declares std::hash

namespace troupe {

class EntityId;

namespace detail {
TROUPE_DETAIL_INLINE constexpr EntityId MakeId(std::uint32_t index, std::uint32_t generation) noexcept;
}

/// Names an entity of one registry or scene. It is eight bytes, and safe to keep: once the entity is destroyed, the id
/// is dead for good. Ids compare with `==` and `<`, and have a `std::hash`.
class EntityId {
public:
    /// Makes the null id, which names no entity.
    constexpr EntityId() noexcept = default;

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
