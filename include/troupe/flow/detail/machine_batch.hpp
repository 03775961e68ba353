#pragma once

#include "../../core/config.hpp"
#include "../../core/entity_id.hpp"
#include "../../core/fwd.hpp"
#include "../../core/timestep.hpp"
#include "seat_set.hpp"
#include "shared_function.hpp"

#include <cstddef>

namespace troupe::detail {

struct MachineChunk;

/// Machines that are in one state, and are run together: an action or a condition costs one indirect call for a batch,
/// into a loop with the game's function inlined.
struct MachineBatch {
    /// The seats whose entities pass.
    template <class Test>
    [[nodiscard]] TROUPE_DETAIL_INLINE SeatSet Sift(const Test& test) const {
        SeatSet passed = 0;
        ForEachSeat(seats, live, [&passed, &test, at = ids](std::size_t seat) {
            passed |= SeatSet{static_cast<bool>(test(at[seat]))} << seat;
        });
        return passed;
    }

    Scene& scene;
    MachineChunk& chunk;
    const EntityId* ids; ///< The chunk's, by seat.
    SeatSet seats;
    const SeatSet& live;
    Timestep dt;
    // Only for a condition:
    double now = 0;
    std::size_t depth = 0; ///< Of the innermost state.
};

using BatchAction = SharedFunction<void(const MachineBatch&)>;

/// Gives the seats for which a condition holds. Those outside the batch do not matter.
using BatchTest = SharedFunction<SeatSet(const MachineBatch&)>;

} // namespace troupe::detail
