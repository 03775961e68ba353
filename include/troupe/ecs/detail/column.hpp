#pragma once

#include "../../core/config.hpp"
#include "index.hpp"
#include "pool_table.hpp"
#include "work_counts.hpp"

#include <cstdint>

namespace troupe::detail {

/// The positions that the layout has set aside in one pool for one group: one for each of its rows.
struct Column {
    std::uint32_t pool = 0;
    std::uint32_t base = Absent; ///< The first row's position, once there is one.

    /// A group has this many rows, so that it can grow for a while.
    static std::uint32_t WithSlack(std::uint32_t rows) noexcept { return rows + rows / 8 + 16; }

    void Open(const PoolTable& pools, std::uint32_t rows) {
        if (Pool& target = pools[pool]; !target.IsSorted()) {
            base = target.Reserved();
            target.ReserveFront(base + rows);
        }
    }

    /// Moves the entity's component to a row, unless the game has sorted the pool meanwhile.
    TROUPE_DETAIL_HOT void Place(const PoolTable& pools, std::uint32_t index, std::uint32_t row,
                                 WorkCounts& work) const {
        Pool& target = pools[pool];
        const std::uint32_t from = target.Find(index);
        if (from != base + row && from != Absent && base < target.Reserved()) {
            ++work.moved;
            target.Place(from, base + row, target.Type().relocate);
        }
    }
};

} // namespace troupe::detail
