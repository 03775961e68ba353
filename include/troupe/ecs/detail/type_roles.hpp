#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "entity_table.hpp"
#include "pool_table.hpp"
#include "traffic.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// What an entity is to the layout.
struct EntityKind {
    std::uint64_t signature; ///< A hash of its types that count. Two kinds that shared one would only lose speed.
    std::uint32_t anchor;    ///< The rank of its first anchor, or `Absent`.
};

/// What one layout does with each type.
class TypeRoles {
public:
    enum class Part : std::uint8_t {
        Ignored, ///< It stays where it is, and does not tell kinds apart.
        Grouped, ///< It is moved to its entity's seat.
        Anchor,  ///< It cannot move, or is sorted. Its entities are seated in its order.
    };

    TypeRoles(const EntityTable& entities, const PoolTable& pools, const Heap& heap) noexcept;

    /// A smaller group makes runs too short to be worth its moves.
    [[nodiscard]] std::size_t SmallestGroup() const noexcept;

    /// With no `traffic`, every type counts.
    void Assign(const Traffic* traffic);

    /// False if none was grouped.
    bool DropTags() noexcept;

    /// Whether some type has come to deserve another part.
    [[nodiscard]] bool AreOutdated(const Traffic& traffic) const noexcept;

    [[nodiscard]] TROUPE_DETAIL_INLINE Part PartOf(std::uint32_t pool) const noexcept {
        return pool < roles_.Size() ? roles_[pool].part : Part::Ignored;
    }

    /// Whether there is no anchor, and every entity has every grouped type.
    [[nodiscard]] bool AreUniform() const noexcept;

    /// Of the grouped types, so far.
    [[nodiscard]] std::uint64_t Switches() const noexcept;

    /// Their pools' numbers, by rank.
    [[nodiscard]] const Buffer<std::uint32_t>& Anchors() const noexcept { return anchors_; }

    [[nodiscard]] EntityKind KindOf(std::uint32_t index) const noexcept;

    void Reset() noexcept {
        roles_.Truncate();
        anchors_.Truncate();
    }

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(roles_, anchors_, all_, tagsDropped_);
    }

private:
    friend class LayoutRecord;

    struct TypeRole {
        Part part;
        std::uint32_t rank;
        Stamp reorderedAt;
    };

    TROUPE_DETAIL_HOT static std::uint64_t Scramble(std::uint64_t value) noexcept {
        value = (value + 1) * 0x9E3779B97F4A7C15U;
        value = (value ^ value >> 32U) * 0xD6E8FEB86659FD93U;
        return value ^ value >> 32U;
    }

    static Part Natural(const Pool& pool) noexcept;

    static Part Deserved(const Pool& pool, const Traffic& traffic) noexcept;

    /// The rarer of two is the more particular to its entities. A pool's number has no say, since a query can decide
    /// it.
    static bool Outranks(const Pool& a, const Pool& b) noexcept;

    void Rank(const Pool& pool);

    const EntityTable& entities_;
    const PoolTable& pools_;
    Buffer<TypeRole> roles_;
    Buffer<std::uint32_t> anchors_;
    bool all_ = false;
    bool tagsDropped_ = false;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "type_roles.ipp"
#endif
