#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/containers.hpp"
#include "../../core/entity_id.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace troupe::detail {

struct MachineState;

/// A state's place in its definition, plus one. Zero is the root: what holds the outermost states, and is "any state".
using StateIndex = std::uint16_t;

/// A bit for each seat of a chunk.
using SeatSet = std::uint64_t;

/// Visits the seats in order, but for those that have left `live` by their turn.
template <class Visit>
TROUPE_DETAIL_INLINE void ForEachSeat(SeatSet seats, const SeatSet& live, const Visit& visit) {
    for (seats &= live; seats != 0; seats &= (seats - 1) & live) {
        visit(static_cast<std::size_t>(std::countr_zero(seats)));
    }
}

/// What a tick reads of up to 64 machines of one graph. With their states as sets of bits, those that share a state
/// are found with no sorting, and in the order of their components.
struct MachineChunk {
    static constexpr std::size_t Seats = 64;

    MachineChunk(std::size_t states, std::size_t events, std::size_t levels, const Heap& heap)
        : inState(states, heap), heard(events, heap), since(levels * Seats, heap) {}

    /// The outermost states are at level 1.
    [[nodiscard]] double& Since(std::size_t level, std::size_t seat) noexcept {
        return since[(level - 1) * Seats + seat];
    }

    // A tick jumps about in a chunk, which defeats the processor's own prefetching. The second needs the first's
    // result.

    TROUPE_DETAIL_INLINE void PrefetchMembers() const noexcept {
        for (std::size_t offset = 0; offset < sizeof(MachineChunk); offset += 64) {
            TROUPE_DETAIL_PREFETCH(reinterpret_cast<const char*>(this) + offset);
        }
    }

    TROUPE_DETAIL_INLINE void PrefetchArrays() const noexcept {
        TROUPE_DETAIL_PREFETCH(inState.data());
        for (std::size_t seat = 0; seat < Seats; seat += 8) {
            TROUPE_DETAIL_PREFETCH(&since[seat]);
        }
    }

    SeatSet taken = 0;
    SeatSet awake = 0;    ///< Running and enabled.
    SeatSet diverted = 0; ///< With a request, or a transition that is not complete.
    HeapVector<SeatSet> inState;
    HeapVector<SeatSet> heard; ///< For each event condition.
    HeapVector<double> since;  ///< When the state at each depth began. For one that is disabled, less when that was.
    StateIndex chosen[Seats] = {}; ///< Where a transition that has fired but not begun leads.
    EntityId ids[Seats];
    MachineState* machines[Seats] = {};
};

} // namespace troupe::detail
