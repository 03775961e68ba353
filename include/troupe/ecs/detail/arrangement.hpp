#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "census.hpp"
#include "entity_table.hpp"
#include "followers.hpp"
#include "pool_table.hpp"
#include "seating.hpp"
#include "traffic.hpp"
#include "type_roles.hpp"
#include "work_counts.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// One ordering of the pools, from its census until it is given up. It counts the kinds of entity, sets rows aside for
/// each, and sweeps the entities into them. From then on it moves only those that changed, so that the work follows the
/// churn and not the size of the world. `Layout` says when.
class Arrangement {
public:
    enum class Stage : std::uint8_t { Off, Counting, Sweeping, Steady };

    Arrangement(EntityTable& entities, const PoolTable& pools, WorkCounts& work, const Heap& heap) noexcept
        : entities_(entities), pools_(pools), roles_(entities, pools, heap), census_(heap),
          followers_(pools, work, heap), seating_(pools, work, heap) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE Stage GetStage() const noexcept { return stage_; }
    [[nodiscard]] TypeRoles& Roles() noexcept { return roles_; }

    /// Whether more than one in `share` has come and found no seat, or most have gone.
    [[nodiscard]] bool IsOutgrown(std::size_t share) const noexcept {
        const std::size_t living = entities_.Living();
        return stage_ == Stage::Steady &&
               (seating_.Standing() > standingAtFirst_ + living / share + 16 || livingAtFirst_ > 3 * living + 256);
    }

    /// With no `traffic` it is exact: every type counts, every kind is seated, and there is no room to grow.
    void Begin(const Traffic* traffic) {
        End();
        roles_.Assign(traffic);
        exact_ = traffic == nullptr;
        Enter(Stage::Counting);
    }

    /// Leaves every component where it is.
    void End() noexcept {
        for (Pool* pool : pools_) {
            pool->ReleaseFront();
            pool->SetTracked(false);
        }
        census_.Clear();
        followers_.Clear();
        seating_.Clear();
        stage_ = Stage::Off;
    }

    /// Goes on for about this many entities. It ends by itself if no order would be worth having.
    void Advance(std::size_t budget) {
        if (stage_ == Stage::Counting) {
            Count(4 * budget);
        }
        if (stage_ == Stage::Sweeping) {
            Sweep(budget);
        }
    }

    /// For the entities that were born, died, or gained or lost a tracked type.
    void Reseat(const Buffer<std::uint32_t>& changed) {
        for (const std::uint32_t index : changed) {
            seating_.Unseat(index);
        }
        for (const std::uint32_t index : changed) {
            if (NeedsSeat(index)) {
                Seat(index, roles_.KindOf(index));
            }
        }
        seating_.CloseGaps();
    }

    /// Has the pools that it orders fill their tombstones from the front, and so all alike.
    void TrimPools() noexcept {
        for (Pool* pool : pools_) {
            pool->Reserved() != 0 ? pool->Trim() : void();
        }
    }

    /// After `End`.
    void ReleaseMemory() noexcept {
        census_.ReleaseMemory();
        seating_.ReleaseMemory();
    }

    void Validate() const {
        seating_.Validate();
        for (std::uint32_t index = 0; stage_ >= Stage::Sweeping && index < entities_.SlotCount(); ++index) {
            Ensure(!entities_.IsAlive(index) || NeedsSeat(index) || seating_.IsInPlace(index),
                   "a settled entity's components are in its seat");
        }
        for (const Pool* pool : pools_) {
            Ensure(pool->Reserved() == 0 || (pool->IsTracked() && !pool->IsSorted()), "only grouped pools have rows");
        }
    }

private:
    void Enter(Stage stage) noexcept {
        stage_ = stage;
        next_ = anchor_ = 0;
    }

    [[nodiscard]] bool NeedsSeat(std::uint32_t index) const noexcept {
        return entities_.IsAlive(index) && !entities_.Is(index, EntityTable::Settled);
    }

    void Count(std::size_t budget) {
        const std::size_t mostKinds = exact_ ? Absent : entities_.Living() / 8 + 64;
        for (; next_ < entities_.SlotCount(); ++next_) {
            if (budget-- == 0) {
                return;
            }
            if (entities_.IsAlive(next_)) {
                entities_.Set(next_, EntityTable::Settled, false);
                census_.Count(entities_, roles_, next_, mostKinds);
            }
        }
        exact_ ? Open() : Weigh();
    }

    [[nodiscard]] bool DeservesSeats(const Census::Entry& entry) const noexcept {
        return entry.members >= roles_.SmallestGroup();
    }

    /// Tags multiply the kinds, and are cheap to filter on, so they are the first thing to do without.
    void Weigh() {
        followers_.Choose(census_, roles_);
        const std::size_t living = entities_.Living();
        std::size_t groups = 0;
        std::size_t covered = 0;
        for (const Census::Entry& entry : census_.Entries()) {
            groups += DeservesSeats(entry) ? 1U : 0U;
            covered += DeservesSeats(entry) || followers_.Cover(entry.kind) ? entry.members : 0;
        }
        if ((covered < living - living / 16 || groups > living / 256 + 8) && roles_.DropTags()) {
            census_.Clear();
            Enter(Stage::Counting);
        } else if (covered < living / 4) {
            End();
        } else {
            Open();
        }
    }

    void Open() {
        for (Pool* pool : pools_) {
            pool->SetTracked(roles_.PartOf(pool->Number()) != TypeRoles::Part::Ignored);
        }
        followers_.Open();
        seating_.Open(census_, followers_, entities_.SlotCount(), [this](const Census::Entry& entry) -> std::uint32_t {
            return exact_ ? entry.members : DeservesSeats(entry) ? Column::WithSlack(entry.members) : 0;
        });
        Enter(Stage::Sweeping);
    }

    /// In each anchor's order, and then in that of the indices.
    void Sweep(std::size_t budget) {
        for (; anchor_ <= roles_.Anchors().Size(); ++anchor_, next_ = 0) {
            const Pool* const anchor = anchor_ < roles_.Anchors().Size() ? &pools_[roles_.Anchors()[anchor_]] : nullptr;
            for (; next_ < (anchor != nullptr ? anchor->Extent() : entities_.SlotCount()); ++next_) {
                if (budget-- == 0) {
                    return;
                }
                const Owner owner = anchor != nullptr ? anchor->OwnerOf(next_) : Owner::Living(next_, 0);
                if (owner.IsLiving() && NeedsSeat(owner.Index())) {
                    const EntityKind kind = roles_.KindOf(owner.Index());
                    anchor == nullptr || kind.anchor == anchor_ ? Seat(owner.Index(), kind) : void();
                }
            }
        }
        TrimPools();
        standingAtFirst_ = seating_.Standing();
        livingAtFirst_ = entities_.Living();
        Enter(Stage::Steady);
    }

    void Seat(std::uint32_t index, EntityKind kind) {
        entities_.Set(index, EntityTable::Settled);
        const std::uint32_t number = census_.Find(kind);
        const bool follows = followers_.Cover(kind) && followers_.Place(kind, index);
        if (seating_.HasSeats(number)) {
            seating_.Seat(number, index);
        } else if (!follows && (number == Absent || census_.Entries()[number].HasTypes())) {
            seating_.Stand(index);
        }
    }

    EntityTable& entities_;
    const PoolTable& pools_;
    TypeRoles roles_;
    Census census_;
    Followers followers_;
    Seating seating_;
    Stage stage_ = Stage::Off;
    bool exact_ = false;
    std::uint32_t anchor_ = 0; ///< The rank of the one that is being swept.
    std::uint32_t next_ = 0;   ///< The next entity, or position in that anchor.
    std::size_t standingAtFirst_ = 0;
    std::size_t livingAtFirst_ = 0;
};

} // namespace troupe::detail
