#pragma once

#include "sorter.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void Sorter::ReleaseMemory() noexcept {
    order_.Free();
    merged_.Free();
    stage_.Free();
}

TROUPE_DETAIL_ONCE void Sorter::MoveOneByOne(Pool& pool, Relocator relocate) {
    for (std::uint32_t i = 0; i < order_.Size(); ++i) {
        order_[i] = pool.OwnerOf(order_[i]).Index();
    }
    pool.PadTo(pool.Extent() + 1); // so that memory cannot run out halfway
    for (std::uint32_t to = 0; to < order_.Size(); ++to) {
        if (const std::uint32_t from = pool.Find(order_[to]); from != to) {
            pool.Place(from, to, relocate);
        }
    }
    pool.Trim();
}

} // namespace troupe::detail
