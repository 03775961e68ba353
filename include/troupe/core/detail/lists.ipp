#pragma once

#include "lists.hpp"

#include "merge_sort.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Buffer<std::uint32_t> SortedPlaces(std::size_t count,
                                                      FunctionRef<bool(std::size_t, std::size_t)> before) {
    Buffer<std::uint32_t> order(globalHeap);
    Buffer<std::uint32_t> merged(globalHeap);
    order.Resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        order[i] = static_cast<std::uint32_t>(i);
    }
    MergeSort(order, merged, before);
    return order;
}

} // namespace troupe::detail
