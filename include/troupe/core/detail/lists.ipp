#pragma once

#include "lists.hpp"

#include "lesser_greater.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Buffer<std::size_t> SortedPlaces(std::size_t count,
                                                    FunctionRef<bool(std::size_t, std::size_t)> before) {
    Buffer<std::size_t> order(globalHeap);
    Buffer<std::size_t> merged(globalHeap);
    order.Resize(count);
    merged.Resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        order[i] = i;
    }
    for (std::size_t width = 1; width < count; width *= 2) {
        for (std::size_t begin = 0; begin < count; begin += 2 * width) {
            const std::size_t middle = Lesser(begin + width, count);
            const std::size_t end = Lesser(middle + width, count);
            for (std::size_t out = begin, left = begin, right = middle; out < end; ++out) {
                const bool takeRight = left == middle || (right < end && before(order[right], order[left]));
                merged[out] = order[takeRight ? right++ : left++];
            }
        }
        order.Swap(merged);
    }
    return order;
}

} // namespace troupe::detail
