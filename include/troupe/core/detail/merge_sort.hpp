#pragma once

#include "buffer.hpp"
#include "lesser_greater.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Sorts the numbers in `order`, and keeps equals as they were. `merged` is room to work in.
template <class Less>
void MergeSort(Buffer<std::uint32_t>& order, Buffer<std::uint32_t>& merged, const Less& less) {
    const std::size_t size = order.Size();
    merged.Resize(size);
    for (std::size_t width = 1; width < size; width *= 2) {
        for (std::size_t begin = 0; begin < size; begin += 2 * width) {
            const std::size_t middle = Lesser(begin + width, size);
            const std::size_t end = Lesser(middle + width, size);
            const bool ordered = middle == end || !less(order[middle], order[middle - 1]);
            std::size_t left = begin;
            std::size_t right = middle;
            for (std::size_t out = begin; out < end; ++out) {
                const bool takeRight = left == middle || (!ordered && right < end && less(order[right], order[left]));
                merged[out] = order[takeRight ? right++ : left++];
            }
        }
        order.Swap(merged);
    }
}

} // namespace troupe::detail
