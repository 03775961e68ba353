#pragma once

#include "entity_table.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE EntityTable::EntityTable(ChangeClock& clock, const Heap& heap) noexcept
    : slots_(heap), clock_(clock), log_(heap), wide_(heap), bornAt_(heap) {}

TROUPE_DETAIL_ONCE void EntityTable::Reserve(std::size_t count) {
    RequireWithinLimit(count);
    clock_.Advance();
    slots_.MakeRoom(count > slots_.Size() ? count - slots_.Size() : 0);
}

TROUPE_DETAIL_ONCE void EntityTable::FreeRetired() noexcept {
    while (firstRetired_ != NoLink) {
        Free(Exchange(firstRetired_, slots_[firstRetired_].word));
    }
}

TROUPE_DETAIL_ONCE void EntityTable::SealFree() noexcept {
    while (firstFree_ != NoLink) {
        slots_[Exchange(firstFree_, slots_[firstFree_].word)] = {WornOut, NoLink};
    }
}

TROUPE_DETAIL_ONCE bool EntityTable::Reoffer(EntityId id) {
    const std::uint32_t index = id.GetIndex();
    SealFree();
    slots_.Extend(std::size_t{index} + 1, {WornOut, NoLink});
    if (slots_[index].generation != WornOut) {
        return false;
    }
    slots_[index].generation = id.GetGeneration() - 1;
    Free(index);
    return true;
}

TROUPE_DETAIL_ONCE Owner EntityTable::OwnerAt(std::uint32_t index, Stamp began) const noexcept {
    const bool late = lastReusedAt_ > began && index < bornAt_.Size() && bornAt_[index] > began;
    return IsAlive(index) && !late ? Owner::Living(index, slots_[index].word & Disabled) : Owner::Tombstone(NoLink);
}

TROUPE_DETAIL_ONCE void EntityTable::ReleaseMemory() noexcept {
    if (loops_ != 0) {
        return;
    }
    std::uint32_t kept = SlotCount();
    std::uint32_t generation = firstGeneration_;
    for (; kept > 0 && !IsAlive(kept - 1) && slots_[kept - 1].generation < WornOut / 2; --kept) {
        generation = Greater(generation, slots_[kept - 1].generation + 1);
    }
    if (SlotCount() > 4 * std::size_t{kept} + 1024) {
        firstGeneration_ = generation;
        slots_.Truncate(kept);
        slots_.ShrinkToFit();
        firstFree_ = NoLink;
        for (std::uint32_t index = kept; index-- > 0;) {
            IsAlive(index) ? void() : Free(index);
        }
        TouchAll();
    }
    if (Living() == 0) {
        wide_.Clear();
    }
    bornAt_.Free();
    log_.ReleaseMemory();
}

TROUPE_DETAIL_ONCE Buffer<std::uint32_t> EntityTable::ListDead() const {
    Buffer<std::uint32_t> dead(globalHeap);
    for (std::uint32_t at = firstFree_; at != NoLink; at = slots_[at].word) {
        dead.Push(at);
    }
    for (std::uint32_t index = 0; dead.Size() + Living() < slots_.Size(); ++index) {
        slots_[index].generation == WornOut ? dead.Push(index) : void();
    }
    return dead;
}

TROUPE_DETAIL_ONCE void EntityTable::Replace(const Buffer<std::uint32_t>& generations,
                                             const Buffer<std::uint32_t>& dead, std::uint32_t firstGeneration) {
    slots_.Resize(generations.Size());
    for (std::size_t index = 0; index < generations.Size(); ++index) {
        slots_[index] = {generations[index], 0};
    }
    firstFree_ = NoLink;
    for (std::size_t i = dead.Size(); i-- > 0;) {
        Free(dead[i]);
    }
    births_ = generations.Size() - dead.Size();
    deaths_ = 0;
    firstGeneration_ = firstGeneration;
    wide_.Clear();
    TouchAll();
}

TROUPE_DETAIL_ONCE void EntityTable::Validate() const {
    std::size_t listed = 0;
    std::size_t wornOut = 0;
    for (const std::uint32_t first : {firstFree_, firstRetired_}) {
        for (std::uint32_t at = first; at != NoLink; at = slots_[at].word) {
            Ensure(at < slots_.Size() && !IsAlive(at) && ++listed <= slots_.Size(), "only dead slots are listed");
            wornOut -= slots_[at].generation == WornOut ? 1U : 0U;
        }
    }
    std::size_t living = 0;
    for (const Slot& slot : slots_) {
        living += slot.generation & 1U;
        wornOut += slot.generation == WornOut ? 1U : 0U;
    }
    Ensure(living == Living(), "the entity table knows its count");
    Ensure(living + listed + wornOut == slots_.Size(), "each slot is living, free, retired or worn out");
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void EntityTable::DateBirth(std::uint32_t index) {
    bornAt_.Extend(slots_.Size(), Stamp{});
    bornAt_[index] = lastReusedAt_ = clock_.Advance();
}

} // namespace troupe::detail
