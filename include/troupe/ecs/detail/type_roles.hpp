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

    TypeRoles(const EntityTable& entities, const PoolTable& pools, const Heap& heap) noexcept
        : entities_(entities), pools_(pools), roles_(heap), anchors_(heap) {}

    /// A smaller group makes runs too short to be worth its moves.
    [[nodiscard]] std::size_t SmallestGroup() const noexcept {
        return Lesser<std::size_t>(Greater<std::size_t>(entities_.Living() / 32, 8), 64);
    }

    /// With no `traffic`, every type counts.
    void Assign(const Traffic* traffic) {
        roles_.Truncate();
        anchors_.Truncate();
        all_ = traffic == nullptr;
        tagsDropped_ = false;
        for (const Pool* pool : pools_) {
            const bool counts = all_ ? pool->Count() != 0 : pool->Count() >= SmallestGroup();
            const Part part = !counts ? Part::Ignored : all_ ? Natural(*pool) : Deserved(*pool, *traffic);
            roles_.Push({part, Absent, pool->ReorderedAt()});
            if (part == Part::Anchor) {
                Rank(*pool);
            }
        }
        for (std::uint32_t rank = 0; rank < anchors_.Size(); ++rank) {
            roles_[anchors_[rank]].rank = rank;
        }
    }

    /// False if none was grouped.
    bool DropTags() noexcept {
        bool any = false;
        for (std::uint32_t number = 0; number < roles_.Size(); ++number) {
            if (pools_[number].Type().isTag && roles_[number].part == Part::Grouped) {
                roles_[number].part = Part::Ignored;
                any = true;
            }
        }
        tagsDropped_ = tagsDropped_ || any;
        return any;
    }

    /// Whether some type has come to deserve another part.
    [[nodiscard]] bool AreOutdated(const Traffic& traffic) const noexcept {
        bool outdated = false;
        for (const Pool* pool : pools_) {
            const Part part = PartOf(pool->Number());
            const Part deserved = Deserved(*pool, traffic);
            if (part != Part::Ignored) {
                outdated = outdated || part != deserved ||
                           (part == Part::Anchor && pool->ReorderedAt() != roles_[pool->Number()].reorderedAt);
            } else if (deserved != Part::Ignored && pool->Count() >= 2 * SmallestGroup() && traffic.IsCalm(*pool)) {
                outdated = outdated || !(tagsDropped_ && pool->Type().isTag && deserved == Part::Grouped);
            }
        }
        return outdated;
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE Part PartOf(std::uint32_t pool) const noexcept {
        return pool < roles_.Size() ? roles_[pool].part : Part::Ignored;
    }

    /// Whether there is no anchor, and every entity has every grouped type.
    [[nodiscard]] bool AreUniform() const noexcept {
        bool uniform = anchors_.Empty();
        for (std::uint32_t number = 0; number < roles_.Size(); ++number) {
            uniform = uniform && (roles_[number].part != Part::Grouped || pools_[number].Count() == entities_.Living());
        }
        return uniform;
    }

    /// Of the grouped types, so far.
    [[nodiscard]] std::uint64_t Switches() const noexcept {
        std::uint64_t switches = 0;
        for (std::uint32_t number = 0; number < roles_.Size(); ++number) {
            switches += roles_[number].part == Part::Grouped ? pools_[number].Switches() : 0;
        }
        return switches;
    }

    /// Their pools' numbers, by rank.
    [[nodiscard]] const Buffer<std::uint32_t>& Anchors() const noexcept { return anchors_; }

    [[nodiscard]] EntityKind KindOf(std::uint32_t index) const noexcept {
        EntityKind kind{0, Absent};
        entities_.ForEachPool(index, [&](std::uint32_t number) {
            if (number < roles_.Size()) {
                kind.signature += all_ || roles_[number].part == Part::Grouped ? Scramble(number) : 0;
                kind.anchor = Lesser(kind.anchor, roles_[number].rank);
            }
        });
        kind.signature += Scramble(~std::uint64_t{kind.anchor});
        return kind;
    }

    void Reset() noexcept {
        roles_.Truncate();
        anchors_.Truncate();
    }

private:
    struct TypeRole {
        Part part;
        std::uint32_t rank;
        Stamp reorderedAt;
    };

    TROUPE_DETAIL_INLINE static std::uint64_t Scramble(std::uint64_t value) noexcept {
        value = (value + 1) * 0x9E3779B97F4A7C15U;
        value = (value ^ value >> 32U) * 0xD6E8FEB86659FD93U;
        return value ^ value >> 32U;
    }

    static Part Natural(const Pool& pool) noexcept {
        return pool.Type().relocate == nullptr || pool.IsSorted() ? Part::Anchor : Part::Grouped;
    }

    static Part Deserved(const Pool& pool, const Traffic& traffic) noexcept {
        const bool heavy = Natural(pool) == Part::Grouped && pool.Type().size > SmallComponent;
        return heavy || traffic.IsRestless(pool) ? Part::Ignored : Natural(pool);
    }

    /// The rarer of two is the more particular to its entities. A pool's number has no say, since a query can decide
    /// it.
    static bool Outranks(const Pool& a, const Pool& b) noexcept {
        if (a.SortedAt() != b.SortedAt()) {
            return a.SortedAt() > b.SortedAt();
        }
        if (a.IsHosted() != b.IsHosted()) {
            return a.IsHosted();
        }
        return a.Count() != b.Count() ? a.Count() < b.Count() : a.FirstUsedAt() < b.FirstUsedAt();
    }

    void Rank(const Pool& pool) {
        anchors_.Push(pool.Number());
        for (std::size_t at = anchors_.Size() - 1; at > 0 && Outranks(pool, pools_[anchors_[at - 1]]); --at) {
            std::swap(anchors_[at], anchors_[at - 1]);
        }
    }

    const EntityTable& entities_;
    const PoolTable& pools_;
    Buffer<TypeRole> roles_;
    Buffer<std::uint32_t> anchors_;
    bool all_ = false;
    bool tagsDropped_ = false;
};

} // namespace troupe::detail
