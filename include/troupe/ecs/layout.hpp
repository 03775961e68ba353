#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/pinned.hpp"
#include "entity_table.hpp"
#include "pool.hpp"
#include "seating.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Orders the pools by each entity's set of components, so that views are long runs: all at once (`Compact`), or a
/// little each frame (`Tidy`).
///
/// It counts the groups, gives each its seats, and sweeps the entities into them. From then on only an entity that
/// changed is moved, into a seat that another left, so the work follows the churn and not the size of the world.
class Layout : Pinned {
public:
    Layout(EntityTable& entities, const OwningList<Pool>& pools, const Heap& heap) noexcept
        : entities_(entities), pools_(pools), seating_(pools, heap), changed_(heap) {}

    /// The flags of a new entity.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t BirthFlags() const noexcept { return birthFlags_; }

    /// Call before an entity gains or loses a component.
    TROUPE_DETAIL_INLINE void OnChange(std::uint32_t index) noexcept {
        if (entities_.Is(index, EntityTable::Tracked)) {
            Record(index);
        }
    }

    void Compact() {
        for (Pool* pool : pools_) {
            pool->sortedAt = Stamp{};
        }
        bool finished = false;
        const Finally finish([&] {
            if (!tidied_ || !finished) {
                Stop();
            }
        });
        Restart();
        Advance(Unlimited);
        finished = true;
        for (Pool* pool : pools_) {
            pool->pages.ShrinkTo(pool->Extent());
        }
    }

    void Tidy() {
        tidied_ = true;
        const std::size_t living = entities_.Living();
        if (stage_ == Stage::Off) {
            if (living < SmallWorld) {
                return;
            }
            Restart();
        }
        const std::size_t budget = 1024 + living / 32;
        const std::size_t left = ReseatChanged(2 * budget);
        if (stage_ != Stage::Steady) {
            Advance(budget);
            return;
        }
        seating_.CloseGaps(left);
        if (seating_.Standing() > living / 64 + 16 || seating_.Gaps() > living / 8 + 64 ||
            seating_.SeatCount() > 4 * living + 1024) {
            Restart();
        }
    }

    /// Gives up the seats, until the next `Tidy`.
    void Stop() noexcept {
        Restart();
        stage_ = Stage::Off;
        tidied_ = false;
        for (std::uint32_t index = 0; index < entities_.SlotCount(); ++index) {
            if (entities_.IsAlive(index)) {
                entities_.Word(index) &= ~EntityTable::Tracked;
            }
        }
    }

private:
    enum class Stage { Off, Counting, SweepingAnchors, SweepingRest, Steady };

    static constexpr std::size_t Unlimited = ~std::size_t{0} / 16;
    static constexpr std::size_t SmallWorld = 64; ///< Below this, order makes no difference to speed.

    TROUPE_DETAIL_NOINLINE void Record(std::uint32_t index) noexcept {
        const bool neglected = changed_.Size() > std::size_t{2} * entities_.SlotCount() + 1024; // nobody calls Tidy
        if (neglected || !changed_.TryPush(index)) {
            Stop();
            return;
        }
        entities_.Word(index) &= ~EntityTable::Tracked;
    }

    void Restart() noexcept {
        seating_.Close();
        changed_.Truncate();
        birthFlags_ = 0;
        Enter(Stage::Counting);
    }

    void Enter(Stage stage) noexcept {
        stage_ = stage;
        next_ = anchor_ = 0;
        lastGroup_ = nullptr;
    }

    [[nodiscard]] bool NeedsSeat(std::uint32_t index) const noexcept {
        return entities_.IsAlive(index) && !entities_.Is(index, EntityTable::Tracked);
    }

    void Advance(std::size_t budget) {
        if (stage_ == Stage::Counting) {
            Count(budget * 4);
        }
        if (stage_ == Stage::SweepingAnchors) {
            budget = SweepAnchors(budget, budget != Unlimited);
        }
        if (stage_ == Stage::SweepingRest) {
            SweepRest(budget);
        }
    }

    void Count(std::size_t budget) {
        for (; next_ < entities_.SlotCount(); ++next_) {
            if (budget-- == 0) {
                return;
            }
            if (entities_.IsAlive(next_)) {
                entities_.Word(next_) &= ~EntityTable::Tracked;
                ++seating_.groups.Assure(entities_, next_).members;
            }
        }
        seating_.Open(tidied_);
        changed_.Truncate();
        birthFlags_ = EntityTable::Tracked;
        Enter(Stage::SweepingAnchors);
    }

    std::size_t SweepAnchors(std::size_t budget, bool keepSeatsForHoles) {
        for (; anchor_ < pools_.Size(); ++anchor_, next_ = 0, lastGroup_ = nullptr) {
            const Pool& pool = pools_[anchor_];
            for (; pool.type.relocate == nullptr && next_ < pool.Extent(); ++next_) {
                if (budget-- == 0) {
                    return 0;
                }
                const std::uint32_t owner = pool.Word(next_);
                if (!Owner::IsHole(owner)) {
                    SeatIfAnchored(owner & IndexMask);
                } else if (keepSeatsForHoles && lastGroup_ != nullptr &&
                           pool.Extent() - pool.Count() <= pool.Count() / 16) {
                    // So few holes are churn: they will be filled soon, most likely by entities like their neighbours.
                    seating_.KeepSeatFor(*lastGroup_, next_);
                }
            }
        }
        Enter(Stage::SweepingRest);
        return budget;
    }

    void SeatIfAnchored(std::uint32_t index) {
        Group* group = NeedsSeat(index) ? seating_.groups.Find(entities_, index) : nullptr;
        if (group != nullptr && group->anchor == anchor_) {
            entities_.Word(index) |= EntityTable::Tracked;
            lastGroup_ = group;
            seating_.SeatLast(group, index);
        }
    }

    void SweepRest(std::size_t budget) {
        for (; next_ < entities_.SlotCount(); ++next_) {
            if (budget-- == 0) {
                return;
            }
            if (NeedsSeat(next_)) {
                entities_.Word(next_) |= EntityTable::Tracked;
                seating_.SeatLast(seating_.groups.Find(entities_, next_), next_);
            }
        }
        Enter(Stage::Steady);
        for (Pool* pool : pools_) {
            pool->Trim();
        }
    }

    /// Whether the sweep of the anchors has yet to reach this entity, and so will seat it in the right order.
    [[nodiscard]] bool AwaitsSweep(const Group* group, std::uint32_t index) const noexcept {
        return stage_ == Stage::SweepingAnchors && group != nullptr && group->anchor != Absent &&
               (group->anchor > anchor_ || (group->anchor == anchor_ && pools_[anchor_].Find(index) >= next_));
    }

    std::size_t ReseatChanged(std::size_t budget) {
        if (stage_ == Stage::Counting) {
            changed_.Truncate();
        }
        for (const std::uint32_t index : changed_) {
            seating_.Unseat(index);
            if (entities_.IsAlive(index)) {
                entities_.Word(index) &= ~EntityTable::Tracked;
            }
        }
        for (const std::uint32_t index : changed_) {
            if (!NeedsSeat(index)) {
                continue;
            }
            // Past the budget an entity stands where it is; enough of those start a new layout.
            Group* group = budget != 0 ? seating_.groups.Find(entities_, index) : nullptr;
            if (!AwaitsSweep(group, index)) {
                entities_.Word(index) |= EntityTable::Tracked;
                seating_.Seat(group, index);
                budget -= budget != 0 ? 1 : 0;
            }
        }
        changed_.Truncate();
        return budget;
    }

    std::uint32_t birthFlags_ = 0;
    EntityTable& entities_;
    const OwningList<Pool>& pools_;
    Seating seating_;
    Buffer<std::uint32_t> changed_;
    Stage stage_ = Stage::Off;
    bool tidied_ = false;
    std::uint32_t anchor_ = 0; ///< The pool being swept.
    std::uint32_t next_ = 0;   ///< The next entity, or place in that pool.
    Group* lastGroup_ = nullptr;
};

} // namespace troupe::detail
