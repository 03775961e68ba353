#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../core/misuse.hpp"
#include "sparse_index.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Indices and positions fit in 27 bits, which leaves five for flags.
inline constexpr std::uint32_t IndexBits = 27;
inline constexpr std::uint32_t IndexMask = (1U << IndexBits) - 1;

/// Which entities live, and which pools each is in. Eight bytes for each entity.
class EntityTable {
public:
    static constexpr std::uint32_t Dying = 1U << 31;    ///< Its hooks and observers are running.
    static constexpr std::uint32_t Disabled = 1U << 30; ///< It or an ancestor is switched off.
    static constexpr std::uint32_t Watched = 1U << 29;  ///< The scene keeps something about it.
    static constexpr std::uint32_t Tracked = 1U << 28;  ///< The layout wants to hear when its components change.
    static constexpr std::uint32_t Spilled = 1U << 27;  ///< Its set of pools is in blocks.

    struct Slot {
        /// Odd while alive. Ids hold odd values only, so none matches a free slot.
        std::uint32_t generation;
        /// Alive: flags, and a bit for each of the first pools (or the first block). Free: the next free slot.
        std::uint32_t word;
    };

    explicit EntityTable(const Heap& heap) noexcept : slots_(heap), blocks_(heap) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsAlive(EntityId id) const noexcept {
        return id.GetIndex() < slots_.Size() && slots_[id.GetIndex()].generation == id.GetGeneration();
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsAlive(std::uint32_t index) const noexcept {
        return (slots_[index].generation & 1U) != 0;
    }

    /// The id of the slot's present or latest entity.
    [[nodiscard]] TROUPE_DETAIL_INLINE EntityId IdAt(std::uint32_t index) const noexcept {
        return MakeId(index, (slots_[index].generation - 1) | 1U);
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t& Word(std::uint32_t index) noexcept { return slots_[index].word; }
    [[nodiscard]] TROUPE_DETAIL_INLINE bool Is(std::uint32_t index, std::uint32_t flags) const noexcept {
        return (slots_[index].word & flags) != 0;
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE Slot* Slots() const noexcept { return slots_.begin(); }
    [[nodiscard]] std::uint32_t SlotCount() const noexcept { return static_cast<std::uint32_t>(slots_.Size()); }
    [[nodiscard]] std::size_t Living() const noexcept { return living_; }

    static void RequireWithinLimit(std::size_t count) {
        if (TROUPE_DETAIL_RARELY(count > IndexMask)) {
            Misuse({"a registry holds at most 134,217,727 entities, and as many components of one type."});
        }
    }

    void Reserve(std::size_t count) {
        RequireWithinLimit(count);
        slots_.MakeRoom(count > slots_.Size() ? count - slots_.Size() : 0);
    }

    TROUPE_DETAIL_INLINE EntityId Create(std::uint32_t flags) {
        if (firstFree_ == Absent) {
            const std::uint32_t index = SlotCount();
            RequireWithinLimit(std::size_t{index} + 1);
            slots_.Push({1, flags});
            ++living_;
            return MakeId(index, 1);
        }
        const std::uint32_t index = firstFree_;
        Slot& slot = slots_[index];
        firstFree_ = slot.word;
        slot = {slot.generation + 1, flags};
        ++living_;
        return MakeId(index, slot.generation);
    }

    /// Makes its ids stale. The slot is not reused until `Recycle`.
    TROUPE_DETAIL_INLINE void Kill(std::uint32_t index) noexcept {
        Slot& slot = slots_[index];
        if ((slot.word & Spilled) != 0) {
            FreeBlocks(slot.word & IndexMask);
        }
        slot = {slot.generation + 1, 0};
        --living_;
    }

    TROUPE_DETAIL_INLINE void Recycle(std::uint32_t index) noexcept {
        Slot& slot = slots_[index];
        if (slot.generation != LastGeneration) {
            slot.word = firstFree_;
            firstFree_ = index;
        }
    }

    /// Recycles every dead slot, whether it was free already or not.
    TROUPE_DETAIL_COLD void RecycleAll() noexcept {
        firstFree_ = Absent;
        for (std::uint32_t index = 0; index < SlotCount(); ++index) {
            if (!IsAlive(index)) {
                Recycle(index);
            }
        }
    }

    TROUPE_DETAIL_INLINE void JoinPool(std::uint32_t index, std::uint32_t pool) {
        if (pool < IndexBits && !Is(index, Spilled)) {
            Word(index) |= 1U << pool;
        } else {
            BlockFor(index, pool).bits |= std::uint64_t{1} << (pool % 64);
        }
    }

    TROUPE_DETAIL_INLINE void LeavePool(std::uint32_t index, std::uint32_t pool) {
        if (!Is(index, Spilled)) {
            Word(index) &= ~(1U << pool);
        } else {
            BlockFor(index, pool).bits &= ~(std::uint64_t{1} << (pool % 64));
        }
    }

    /// Visits the entity's pools in rising order. `visit` may take the entity out of pools, but must not kill it.
    template <class Visit>
    TROUPE_DETAIL_INLINE void ForEachPool(std::uint32_t index, Visit visit) const {
        const std::uint32_t word = slots_[index].word;
        Block block = (word & Spilled) != 0 ? blocks_[word & IndexMask] : Block{word & IndexMask, 0, Absent};
        for (;;) {
            for (std::uint64_t bits = block.bits; bits != 0; bits &= bits - 1) {
                visit(block.firstPool + static_cast<std::uint32_t>(std::countr_zero(bits)));
            }
            if (block.next == Absent) {
                return;
            }
            block = blocks_[block.next];
        }
    }

private:
    static constexpr std::uint32_t LastGeneration = 0xFFFFFFFEU;

    /// Sixty-four pools' worth of an entity's set. An entity has blocks only for the pools it uses.
    struct Block {
        std::uint64_t bits;
        std::uint32_t firstPool;
        std::uint32_t next;
    };

    std::uint32_t NewBlock(Block block) {
        if (firstFreeBlock_ == Absent) {
            RequireWithinLimit(blocks_.Size() + 1);
            blocks_.Push(block);
            return static_cast<std::uint32_t>(blocks_.Size() - 1);
        }
        const std::uint32_t at = firstFreeBlock_;
        firstFreeBlock_ = blocks_[at].next;
        blocks_[at] = block;
        return at;
    }

    void FreeBlocks(std::uint32_t first) noexcept {
        std::uint32_t last = first;
        while (blocks_[last].next != Absent) {
            last = blocks_[last].next;
        }
        blocks_[last].next = firstFreeBlock_;
        firstFreeBlock_ = first;
    }

    TROUPE_DETAIL_NOINLINE Block& BlockFor(std::uint32_t index, std::uint32_t pool) {
        std::uint32_t& word = Word(index);
        if ((word & Spilled) == 0) {
            word = (word & ~IndexMask) | Spilled | NewBlock({word & IndexMask, 0, Absent});
        }
        const std::uint32_t firstPool = pool - pool % 64;
        std::uint32_t at = word & IndexMask;
        while (blocks_[at].firstPool != firstPool) {
            const std::uint32_t next = blocks_[at].next;
            if (next == Absent || blocks_[next].firstPool > firstPool) {
                const std::uint32_t added = NewBlock({0, firstPool, next});
                blocks_[at].next = added;
            }
            at = blocks_[at].next;
        }
        return blocks_[at];
    }

    Buffer<Slot> slots_;
    std::size_t living_ = 0;
    std::uint32_t firstFree_ = Absent;
    std::uint32_t firstFreeBlock_ = Absent;
    Buffer<Block> blocks_;
};

} // namespace troupe::detail
