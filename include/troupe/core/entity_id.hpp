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

/// Names an entity. Once the entity is destroyed the id is dead for good. `EntityId{}` is null.
class EntityId {
public:
    constexpr EntityId() noexcept = default;

    /// The entity's slot. Slots are reused, so this is unique among living entities only.
    [[nodiscard]] TROUPE_DETAIL_INLINE constexpr std::uint32_t GetIndex() const noexcept { return index_; }

    /// Tells apart the entities that have used one slot.
    [[nodiscard]] TROUPE_DETAIL_INLINE constexpr std::uint32_t GetGeneration() const noexcept { return generation_; }

    /// True unless null. It does not say that the entity is alive.
    constexpr explicit operator bool() const noexcept { return generation_ != 0; }

    friend constexpr bool operator==(EntityId, EntityId) noexcept = default;
    friend constexpr std::strong_ordering operator<=>(EntityId, EntityId) noexcept = default;

private:
    friend constexpr EntityId detail::MakeId(std::uint32_t, std::uint32_t) noexcept;

    std::uint32_t index_ = 0;
    std::uint32_t generation_ = 0;
};

TROUPE_DETAIL_INLINE constexpr EntityId detail::MakeId(std::uint32_t index, std::uint32_t generation) noexcept {
    EntityId id;
    id.index_ = index;
    id.generation_ = generation;
    return id;
}

} // namespace troupe

template <>
struct std::hash<troupe::EntityId> {
    std::size_t operator()(troupe::EntityId id) const noexcept {
        return id.GetIndex() + std::size_t{id.GetGeneration()} * std::size_t{0x9E3779B1U};
    }
};
