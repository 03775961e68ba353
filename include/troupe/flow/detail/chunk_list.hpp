#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "compiled_graph.hpp"
#include "machine_chunk.hpp"
#include "number_set.hpp"

#include <cstddef>

namespace troupe::detail {

/// Owns the chunks of one graph's machines, and knows which have a free seat and which have an enabled machine.
class ChunkList : Pinned {
public:
    explicit ChunkList(const Heap& heap) noexcept : chunks_(heap), roomy_(heap), awake_(heap) {}

    ~ChunkList() {
        for (MachineChunk* const chunk : chunks_) {
            chunks_.GetHeap().Delete(chunk);
        }
    }

    /// The chunk where the next machine sits.
    MachineChunk& AssureRoom(const CompiledGraph& graph) {
        roomy_.Empty() ? AddChunk(graph) : void();
        return *roomy_[roomy_.Size() - 1];
    }

    void AddChunk(const CompiledGraph& graph) {
        const Heap& heap = chunks_.GetHeap();
        chunks_.MakeRoom(1);
        roomy_.MakeRoom(chunks_.Size() + 1); // so that Vacate cannot fail
        awake_.MakeRoomFor(chunks_.Size());
        roomy_.Push(heap.New<MachineChunk>(graph.states.size(), graph.events.size(), graph.depth, heap));
        roomy_[roomy_.Size() - 1]->number = chunks_.Size();
        chunks_.Push(roomy_[roomy_.Size() - 1]);
    }

    [[nodiscard]] const Buffer<MachineChunk*>& All() const noexcept { return chunks_; }

    /// Those with a free seat. The last is filled first.
    [[nodiscard]] Buffer<MachineChunk*>& Roomy() noexcept { return roomy_; }

    /// Only for the chunk that `AssureRoom` gave, unless the caller then sets `Roomy`.
    void Take(MachineChunk& chunk, SeatSet seat) noexcept {
        occupied_ += chunk.taken == 0 ? 1 : 0;
        chunk.taken |= seat;
        if (~chunk.taken == 0) {
            roomy_.Pop();
        }
    }

    void Vacate(MachineChunk& chunk, SeatSet seat) noexcept {
        if (~chunk.taken == 0) {
            roomy_.Push(&chunk);
        }
        chunk.taken &= ~seat;
        occupied_ -= chunk.taken == 0 ? 1 : 0;
    }

    /// Wakes a seat, or puts it to sleep. Returns whether that changed `IsAwake`.
    bool Switch(MachineChunk& chunk, SeatSet seat) noexcept {
        chunk.awake ^= seat;
        if ((chunk.awake & ~seat) != 0) {
            return false;
        }
        awake_.Set(chunk.number, chunk.awake != 0);
        return chunk.awake != 0 ? awakeCount_++ == 0 : --awakeCount_ == 0;
    }

    [[nodiscard]] bool IsEmpty() const noexcept { return occupied_ == 0; }
    [[nodiscard]] bool IsAwake() const noexcept { return awakeCount_ != 0; }
    [[nodiscard]] bool IsOversized() const noexcept { return chunks_.Size() > 4 * occupied_ + SpareChunks; }

    /// Visits, in order, those that have an enabled machine when their turn comes.
    template <class Visit>
    TROUPE_DETAIL_INLINE void ForEachAwake(const Visit& visit) const {
        for (std::size_t i = 0; i < chunks_.Size(); ++i) {
            if (chunks_[i]->awake == 0) {
                i = awake_.Next(i);
                if (i == NumberSet::NoMore) {
                    return;
                }
            }
            if (i + 2 < chunks_.Size()) {
                chunks_[i + 2]->PrefetchMembers();
                chunks_[i + 1]->PrefetchArrays();
            }
            visit(*chunks_[i]);
        }
    }

    /// Deletes the empty ones. No walk may be in progress.
    void Shrink() noexcept {
        roomy_.EraseIf([](const MachineChunk* chunk) { return chunk->taken == 0; });
        chunks_.EraseIf([this](MachineChunk* chunk) {
            const bool empty = chunk->taken == 0;
            if (empty) {
                chunks_.GetHeap().Delete(chunk);
            }
            return empty;
        });
        chunks_.ShrinkToFit();
        roomy_.ShrinkToFit(chunks_.Size());
        awake_.Reset(chunks_.Size());
        for (std::size_t i = 0; i < chunks_.Size(); ++i) {
            chunks_[i]->number = i;
            awake_.Set(i, chunks_[i]->awake != 0);
        }
    }

private:
    /// Kept however few are in use, so that waves of some thousand machines allocate only once.
    static constexpr std::size_t SpareChunks = 64;

    Buffer<MachineChunk*> chunks_;
    Buffer<MachineChunk*> roomy_; ///< Those with a free seat.
    NumberSet awake_;
    std::size_t awakeCount_ = 0;
    std::size_t occupied_ = 0; ///< How many have a machine.
};

} // namespace troupe::detail
