#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "change_clock.hpp"
#include "change_log.hpp"
#include "index.hpp"
#include "owner.hpp"
#include "wide_sets.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// Which entities live, and which pools each is in. Eight bytes for each entity.
///
/// Invariants: a slot is living, in the free list, in the retired queue, or worn out. The lists are linked through the
/// slots, so destroying needs no memory. Whatever may move the slots advances the clock.
class EntityTable : Pinned {
public:
    using Flags = std::uint32_t;

    static constexpr Flags Dying = 1U << 31;           ///< Its hooks and observers are running.
    static constexpr Flags Disabled = Owner::Disabled; ///< It or an ancestor is switched off. See `World::SetDisabled`.
    static constexpr Flags Watched = 1U << 29;         ///< The host keeps something about it.
    static constexpr Flags Settled = 1U << 28;         ///< The layout has seen it since its tracked types last changed.
    static constexpr Flags Wide = 1U << 27;            ///< Its set of pools is in `WideSets`.

    struct Slot {
        /// Odd while alive. Ids hold odd values only, so none matches a free slot.
        std::uint32_t generation;
        /// Alive: flags, and a bit for each of the first pools or the number of a wide set. Dead: a link.
        std::uint32_t word;
    };

    EntityTable(ChangeClock& clock, const Heap& heap) noexcept;

    [[nodiscard]] TROUPE_DETAIL_HOT bool IsAlive(EntityId id) const noexcept {
        return id.GetIndex() < slots_.Size() && slots_[id.GetIndex()].generation == id.GetGeneration();
    }
    [[nodiscard]] TROUPE_DETAIL_HOT bool IsAlive(std::uint32_t index) const noexcept {
        TROUPE_DETAIL_ASSERT(index < slots_.Size());
        return (slots_[index].generation & 1U) != 0;
    }

    /// The id of the slot's present or latest entity.
    [[nodiscard]] TROUPE_DETAIL_INLINE EntityId IdAt(std::uint32_t index) const noexcept {
        return MakeId(index, (slots_[index].generation - 1) | 1U);
    }

    /// Whether it has any of these flags, or is in a pool of which `BitOf` gave one of these bits.
    [[nodiscard]] TROUPE_DETAIL_HOT bool Is(std::uint32_t index, Flags flags) const noexcept {
        return (slots_[index].word & flags) != 0;
    }

    TROUPE_DETAIL_HOT void Set(std::uint32_t index, Flags flag, bool on = true) noexcept {
        TROUPE_DETAIL_ASSERT(IsAlive(index) && (flag & (Wide | IndexMask)) == 0);
        slots_[index].word = on ? slots_[index].word | flag : slots_[index].word & ~flag;
        if (flag == Disabled) {
            Touch(index);
        }
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE const Slot* Slots() const noexcept { return slots_.begin(); }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t SlotCount() const noexcept {
        return static_cast<std::uint32_t>(slots_.Size());
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Living() const noexcept {
        return static_cast<std::size_t>(births_ - deaths_);
    }
    [[nodiscard]] std::uint64_t Births() const noexcept { return births_; }
    [[nodiscard]] std::uint64_t Deaths() const noexcept { return deaths_; }
    [[nodiscard]] ChangeLog& Log() noexcept { return log_; }

    // Lives

    void Reserve(std::size_t count);

    TROUPE_DETAIL_HOT EntityId Create() {
        std::uint32_t index = firstFree_;
        if (index == NoLink) {
            index = SlotCount();
            RequireWithinLimit(std::size_t{index} + 1);
            slots_.Push({firstGeneration_, 0});
        } else {
            if (TROUPE_DETAIL_RARELY(loops_ != 0)) {
                DateBirth(index);
            }
            firstFree_ = slots_[index].word;
            slots_[index] = {slots_[index].generation + 1, 0};
        }
        const EntityId id = MakeId(index, slots_[index].generation);
        ++births_;
        Touch(index);
        return id;
    }

    /// Makes its ids stale, and frees its slot.
    TROUPE_DETAIL_INLINE void Destroy(std::uint32_t index) noexcept {
        Kill(index);
        Free(index);
    }

    /// As `Destroy`, but the slot is not reused until `FreeRetired`. Until then an index still names its last entity,
    /// which lets loops and their bodies skip the generation.
    TROUPE_DETAIL_HOT void Retire(std::uint32_t index) noexcept {
        Kill(index);
        (firstRetired_ == NoLink ? firstRetired_ : slots_[lastRetired_].word) = index;
        lastRetired_ = index;
    }

    void FreeRetired() noexcept;

    /// Takes each free slot out of use, as if it were worn out, so that `Reoffer` will find it empty.
    void SealFree() noexcept;

    /// Makes the next `Create` give a dead id again, for undo. False if its slot is in use, or is retired.
    bool Reoffer(EntityId id);

    // Sets of pools

    /// Zero for all but the first pools.
    TROUPE_DETAIL_INLINE static constexpr std::uint32_t BitOf(std::uint32_t pool) noexcept {
        return pool < IndexBits ? 1U << pool : 0;
    }

    /// For an entity that is not `Wide`, and a pool that has a bit.
    TROUPE_DETAIL_INLINE void FlipPool(std::uint32_t index, std::uint32_t bit) noexcept { slots_[index].word ^= bit; }

    TROUPE_DETAIL_HOT void JoinPool(std::uint32_t index, std::uint32_t pool) {
        std::uint32_t& word = slots_[index].word;
        if (pool < IndexBits && (word & Wide) == 0) {
            word |= BitOf(pool);
            return;
        }
        if ((word & Wide) == 0) {
            word = (word & ~IndexMask) | Wide | wide_.Create(word & IndexMask);
        }
        wide_.Insert(word & IndexMask, pool);
    }

    TROUPE_DETAIL_INLINE void LeavePool(std::uint32_t index, std::uint32_t pool) {
        std::uint32_t& word = slots_[index].word;
        (word & Wide) == 0 ? (void)(word &= ~BitOf(pool)) : wide_.Erase(word & IndexMask, pool);
    }

    /// Visits the entity's pools in rising order, or none if it is dead. `visit` may take the entity out of pools, but
    /// must not destroy it.
    template <class Visit>
    TROUPE_DETAIL_HOT void ForEachPool(std::uint32_t index, Visit visit) const {
        const std::uint32_t word = IsAlive(index) ? slots_[index].word : 0;
        wide_.ForEach(word & IndexMask, (word & Wide) != 0 ? word & IndexMask : Absent, visit);
    }

    // Loops that require no component walk the slots

    void BeginLoop() noexcept { ++loops_; }
    void EndLoop() noexcept { --loops_; }

    /// When a slot was last reused under such a loop.
    [[nodiscard]] Stamp LastReusedAt() const noexcept { return lastReusedAt_; }

    /// A time, in the terms by which births are dated.
    struct Moment {
        Stamp stamp;
        std::uint32_t slotCount;
    };

    /// It advances the clock.
    [[nodiscard]] Moment MarkMoment() noexcept { return {clock_.Advance(), SlotCount()}; }

    /// Such a loop must have been in progress ever since.
    [[nodiscard]] bool IsBornAfter(std::uint32_t index, Moment moment) const noexcept {
        return index >= moment.slotCount || (index < bornAt_.Size() && bornAt_[index] > moment.stamp);
    }

    /// The slot as if it were a position in a pool, for a loop that began then.
    [[nodiscard]] Owner OwnerAt(std::uint32_t index, Stamp began) const noexcept;

    // Upkeep

    /// Gives back the dead slots at the end, if they are most of the table. New slots then start past every generation
    /// that was dropped, so that no dead id comes back. It does nothing while births are being dated.
    void ReleaseMemory() noexcept;

    /// Ages a free slot, as if it had been used so many times. It is for tests.
    void SkipGenerations(std::uint32_t index, std::uint32_t lives) noexcept { slots_[index].generation += 2 * lives; }

    /// No loop may be running. Returns where the slots are on the tape.
    template <class Tape>
    std::size_t Transfer(Tape& tape) {
        slots_.Resize(tape.Pass(slots_.Size()));
        const std::size_t slotsAt = tape.Position();
        tape.Bytes(slots_.begin(), slots_.Size() * sizeof(Slot));
        tape(births_, deaths_, firstFree_, firstGeneration_);
        wide_.Transfer(tape);
        tape.IsRestoring() ? TouchAll() : void();
        return slotsAt;
    }

    /// The generation of a slot that is yet to be made.
    [[nodiscard]] std::uint32_t FirstGeneration() const noexcept { return firstGeneration_; }

    /// The dead slots: those that will be used again, in that order, and then any that are worn out.
    [[nodiscard]] Buffer<std::uint32_t> ListDead() const;

    /// Replaces every entity with those that have odd `generations`, which are in no pool. `dead` lists the rest.
    void Replace(const Buffer<std::uint32_t>& generations, const Buffer<std::uint32_t>& dead,
                 std::uint32_t firstGeneration);

    void Validate() const;

private:
    static constexpr std::uint32_t WornOut = 0xFFFFFFFEU; ///< The generation of a slot that is never used again.

    TROUPE_DETAIL_INLINE void Touch(std::uint32_t index) noexcept {
        clock_.Advance();
        log_.Write(index, index);
    }

    void TouchAll() noexcept {
        clock_.Advance();
        log_.WriteAll();
    }

    TROUPE_DETAIL_HOT void Kill(std::uint32_t index) noexcept {
        TROUPE_DETAIL_ASSERT(IsAlive(index));
        Slot& slot = slots_[index];
        if ((slot.word & Wide) != 0) {
            wide_.Destroy(slot.word & IndexMask);
        }
        slot = {slot.generation + 1, NoLink};
        ++deaths_;
        Touch(index);
    }

    TROUPE_DETAIL_HOT void Free(std::uint32_t index) noexcept {
        if (slots_[index].generation != WornOut) {
            slots_[index].word = Exchange(firstFree_, index);
        }
    }

    void DateBirth(std::uint32_t index);

    Buffer<Slot> slots_;
    ChangeClock& clock_;
    std::uint64_t births_ = 0;
    std::uint64_t deaths_ = 0;
    std::size_t loops_ = 0;
    std::uint32_t firstFree_ = NoLink;
    std::uint32_t firstRetired_ = NoLink;
    std::uint32_t lastRetired_ = NoLink;
    std::uint32_t firstGeneration_ = 1;
    ChangeLog log_;
    WideSets wide_;
    Buffer<Stamp> bornAt_; ///< Only of the slots that were reused under a loop.
    Stamp lastReusedAt_{};
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "entity_table.ipp"
#endif
