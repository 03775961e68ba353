#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/owning_list.hpp"
#include "../../core/entity_id.hpp"
#include "../../core/subscription.hpp"
#include "machine_state.hpp"
#include "seat_set.hpp"

#include <cstddef>

namespace troupe::detail {

/// What a tick reads of up to 64 machines of one graph. With their states as sets of bits, those that share a state
/// are found with no sorting, and in the order of their components.
struct MachineChunk {
    static constexpr std::size_t Seats = 64;

    MachineChunk(std::size_t states, std::size_t events, std::size_t levels, const Heap& heap)
        : inState(heap), heard(heap), since(heap), listeners(heap) {
        inState.Extend(states, 0);
        heard.Extend(events, 0);
        since.Extend(levels * Seats, 0);
    }

    /// The outermost states are at level 1.
    [[nodiscard]] double& Since(std::size_t level, std::size_t seat) noexcept {
        return since[(level - 1) * Seats + seat];
    }

    // A tick jumps about in a chunk, which defeats the processor's own prefetching. The second needs the first's
    // result.

    TROUPE_DETAIL_INLINE void PrefetchMembers() const noexcept {
        for (std::size_t offset = 0; offset < sizeof(MachineChunk) - sizeof(listeners); offset += 64) {
            TROUPE_DETAIL_PREFETCH(reinterpret_cast<const char*>(this) + offset);
        }
    }

    TROUPE_DETAIL_INLINE void PrefetchArrays() const noexcept {
        TROUPE_DETAIL_PREFETCH(inState.begin());
        for (std::size_t seat = 0; seat < Seats; seat += 8) {
            TROUPE_DETAIL_PREFETCH(&since[seat]);
        }
    }

    SeatSet taken = 0;
    SeatSet awake = 0;    ///< Running and enabled.
    SeatSet diverted = 0; ///< With a request, or a transition that is not complete.
    Buffer<SeatSet> inState;
    Buffer<SeatSet> heard; ///< For each event condition.
    /// When the state at each depth began. While a machine is disabled, this is minus the time that it had spent there.
    Buffer<double> since;
    StateIndex chosen[Seats] = {}; ///< Where a transition that has fired but not begun leads.
    EntityId ids[Seats];
    MachineState* machines[Seats] = {};
    /// By seat and then by event condition, as far as there have been any. See `EventAudience`.
    OwningList<Subscription> listeners;
    std::size_t number = 0; ///< Its place in its list.
};

} // namespace troupe::detail
