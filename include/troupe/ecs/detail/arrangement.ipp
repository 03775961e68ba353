#pragma once

#include "arrangement.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Arrangement::Arrangement(EntityTable& entities, const PoolTable& pools, WorkCounts& work,
                                            const Heap& heap) noexcept
    : entities_(entities), pools_(pools), roles_(entities, pools, heap), census_(heap), followers_(pools, work, heap),
      seating_(pools, work, heap) {}

TROUPE_DETAIL_ONCE bool Arrangement::IsOutgrown(std::size_t share) const noexcept {
    const std::size_t living = entities_.Living();
    return stage_ == Stage::Steady &&
           (seating_.Standing() > standingAtFirst_ + living / share + 16 || livingAtFirst_ > 3 * living + 256);
}

TROUPE_DETAIL_ONCE void Arrangement::Begin(const Traffic* traffic) {
    End();
    roles_.Assign(traffic);
    exact_ = traffic == nullptr;
    Enter(Stage::Counting);
}

TROUPE_DETAIL_ONCE void Arrangement::End() noexcept {
    for (Pool* pool : pools_) {
        pool->ReleaseFront();
        pool->SetTracked(false);
    }
    census_.Clear();
    followers_.Clear();
    seating_.Clear();
    stage_ = Stage::Off;
}

TROUPE_DETAIL_ONCE void Arrangement::Advance(std::size_t budget) {
    if (stage_ == Stage::Counting) {
        Count(4 * budget);
    }
    if (stage_ == Stage::Sweeping) {
        Sweep(budget);
    }
}

TROUPE_DETAIL_ONCE void Arrangement::Reseat(const Buffer<std::uint32_t>& changed) {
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

TROUPE_DETAIL_ONCE void Arrangement::TrimPools() noexcept {
    for (Pool* pool : pools_) {
        pool->Reserved() != 0 ? pool->Trim() : void();
    }
}

TROUPE_DETAIL_ONCE void Arrangement::ReleaseMemory() noexcept {
    census_.ReleaseMemory();
    seating_.ReleaseMemory();
}

TROUPE_DETAIL_ONCE void Arrangement::Validate() const {
    seating_.Validate();
    for (std::uint32_t index = 0; stage_ >= Stage::Sweeping && index < entities_.SlotCount(); ++index) {
        Ensure(!entities_.IsAlive(index) || NeedsSeat(index) || seating_.IsInPlace(index),
               "a settled entity's components are in its seat");
    }
    for (const Pool* pool : pools_) {
        Ensure(pool->Reserved() == 0 || (pool->IsTracked() && !pool->IsSorted()), "only grouped pools have rows");
    }
}

TROUPE_DETAIL_ONCE bool Arrangement::NeedsSeat(std::uint32_t index) const noexcept {
    return entities_.IsAlive(index) && !entities_.Is(index, EntityTable::Settled);
}

TROUPE_DETAIL_ONCE void Arrangement::Count(std::size_t budget) {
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

TROUPE_DETAIL_ONCE bool Arrangement::DeservesSeats(const Census::Entry& entry) const noexcept {
    return entry.members >= roles_.SmallestGroup();
}

TROUPE_DETAIL_ONCE void Arrangement::Weigh() {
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

TROUPE_DETAIL_ONCE void Arrangement::Open() {
    for (Pool* pool : pools_) {
        pool->SetTracked(roles_.PartOf(pool->Number()) != TypeRoles::Part::Ignored);
    }
    followers_.Open();
    seating_.Open(census_, followers_, entities_.SlotCount(), [this](const Census::Entry& entry) -> std::uint32_t {
        return exact_ ? entry.members : DeservesSeats(entry) ? Column::WithSlack(entry.members) : 0;
    });
    Enter(Stage::Sweeping);
}

TROUPE_DETAIL_ONCE void Arrangement::Sweep(std::size_t budget) {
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

TROUPE_DETAIL_ONCE void Arrangement::Seat(std::uint32_t index, EntityKind kind) {
    entities_.Set(index, EntityTable::Settled);
    const std::uint32_t number = census_.Find(kind);
    const bool follows = followers_.Cover(kind) && followers_.Place(kind, index);
    if (seating_.HasSeats(number)) {
        seating_.Seat(number, index);
    } else if (!follows && (number == Absent || census_.Entries()[number].HasTypes())) {
        seating_.Stand(index);
    }
}

} // namespace troupe::detail
