#pragma once

#include "../core/buffer.hpp"
#include "pool.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// A stable merge sort. Unlike `std::stable_sort`, it stays in bounds and gives the same order on every compiler even
/// when `less` is not a strict weak order, as with a NaN depth.
template <class Less>
void MergeSort(Buffer<std::uint32_t>& items, const Less& less) {
    const std::size_t size = items.Size();
    Buffer<std::uint32_t> merged(items.GetHeap());
    merged.Extend(size, 0);
    for (std::size_t width = 1; width < size; width *= 2) {
        for (std::size_t begin = 0; begin < size; begin += 2 * width) {
            const std::size_t middle = Lesser(begin + width, size);
            const std::size_t end = Lesser(middle + width, size);
            // A game sorts every frame, so the halves are often in order already.
            const bool ordered = middle == end || !less(items[middle], items[middle - 1]);
            std::size_t left = begin;
            std::size_t right = middle;
            for (std::size_t out = begin; out < end; ++out) {
                const bool takeRight = left == middle || (!ordered && right < end && less(items[right], items[left]));
                merged[out] = items[takeRight ? right++ : left++];
            }
        }
        std::swap(items, merged);
    }
}

template <class T, class Less>
void SortPool(Pool& pool, Less& less, const Heap& heap) {
    Buffer<std::uint32_t> order(heap);
    order.MakeRoom(pool.Count());
    for (std::uint32_t position = 0; position < pool.Extent(); ++position) {
        if (!Owner::IsHole(pool.Word(position))) {
            order.Push(position);
        }
    }
    MergeSort(order, [&](std::uint32_t a, std::uint32_t b) -> bool {
        return less(*pool.pages.At<const T>(a), *pool.pages.At<const T>(b));
    });
    for (std::uint32_t& item : order) {
        item = pool.Word(item) & IndexMask;
    }
    pool.PadTo(order.Size() > 1 ? static_cast<std::uint32_t>(order.Size()) + 1
                                : 0); // so that memory cannot run out halfway
    pool.Touch();
    pool.sortedAt = pool.Version();
    pool.seats = 0;
    for (std::uint32_t position = 0; position < order.Size(); ++position) {
        pool.Place(order[position], position, RelocatorOf<T>());
    }
    pool.Trim();
}

} // namespace troupe::detail
