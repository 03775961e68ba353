#pragma once

#include "../../core/config.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A bit for each seat of a `MachineChunk`.
using SeatSet = std::uint64_t;

/// Visits the seats in order, but for those that have left `live` by their turn.
template <class Visit>
TROUPE_DETAIL_INLINE void ForEachSeat(SeatSet seats, const SeatSet& live, const Visit& visit) {
    for (seats &= live; seats != 0; seats &= (seats - 1) & live) {
        visit(static_cast<std::size_t>(std::countr_zero(seats)));
    }
}

} // namespace troupe::detail
