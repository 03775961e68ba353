#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "component_type.hpp"
#include "pool.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// Sorts pools, stably. It keeps its memory, since a game that sorts does so in every frame.
///
/// Unlike `std::stable_sort`, it stays in bounds and gives the same order on every compiler even when `less` is not a
/// strict weak order, as with a NaN depth. All comparing comes before all moving, so `less` may throw, or read the
/// pool.
class Sorter : Pinned {
public:
    explicit Sorter(const Heap& heap) noexcept : order_(heap), merged_(heap), stage_(heap) {}

    template <class T, class Less>
    void Sort(Pool& pool, Less& less) {
        const auto size = static_cast<std::uint32_t>(pool.Count());
        pool.ReleaseFront();
        if (pool.Extent() != size) {
            pool.Squeeze(RelocatorOf<T>());
        }
        std::byte* const* const table = pool.Memory().Table();
        const auto before = [table, &less](std::uint32_t a, std::uint32_t b) -> bool {
            return less(*Pages::At<const T>(table, a), *Pages::At<const T>(table, b));
        };
        std::uint32_t ordered = 1;
        while (ordered < size && !before(ordered, ordered - 1)) {
            ++ordered;
        }
        if (ordered < size) {
            order_.Resize(size);
            if constexpr (IsPlainValue<T> && sizeof(T) <= LargestStaged) {
                SortCopies<T>(pool, less, before);
            } else {
                const auto itself = [](std::uint32_t at) { return at; };
                if (!InsertionSort(order_.begin(), size, itself, before)) {
                    MergeSort(before);
                }
                MoveOneByOne(pool, RelocatorOf<T>());
            }
        }
        pool.MarkSorted(ordered < size);
    }

    void ReleaseMemory() noexcept;

private:
    /// Up to a cache line, sorting copies of them all beats sorting positions and moving those that must.
    static constexpr std::size_t LargestStaged = 64;

    /// For each component so far. A merge sort costs about as much as this many steps of insertion.
    static constexpr std::size_t InsertionSteps = 48;

    struct alignas(LargestStaged) Line {
        std::byte bytes[LargestStaged];
    };

    template <class T, class Less, class Before>
    void SortCopies(Pool& pool, Less& less, const Before& before) {
        using Copy = Pool::Copy<T>;
        const auto size = static_cast<std::uint32_t>(order_.Size());
        stage_.Resize((size * sizeof(Copy) + sizeof(Line) - 1) / sizeof(Line));
        auto* const copies = reinterpret_cast<Copy*>(stage_.begin());
        const auto copyOf = [&pool](std::uint32_t position) { return pool.CopyOf<T>(position); };
        if (!InsertionSort(copies, size, copyOf, [&less](const Copy& a, const Copy& b) -> bool {
                return less(*reinterpret_cast<const T*>(a.bytes), *reinterpret_cast<const T*>(b.bytes));
            })) {
            MergeSort(before);
            for (std::uint32_t at = 0; at < size; ++at) {
                copies[at] = copyOf(order_[at]);
            }
        }
        pool.Overwrite(copies);
    }

    /// Fills `items` with `load(0)`, `load(1)`... in order, in one pass if they nearly are. Otherwise it gives up.
    template <class Item, class Load, class Less>
    static bool InsertionSort(Item* items, std::uint32_t size, const Load& load, const Less& less) {
        std::size_t steps = 0;
        for (std::uint32_t next = 0; next < size; ++next) {
            if (steps > InsertionSteps * next) {
                return false;
            }
            const Item moving = load(next);
            Item* to = items + next;
            for (; to != items && less(moving, to[-1]); --to, ++steps) {
                *to = to[-1];
            }
            *to = moving;
        }
        return true;
    }

    template <class Less>
    void MergeSort(const Less& less) {
        const std::size_t size = order_.Size();
        merged_.Resize(size);
        for (std::uint32_t at = 0; at < size; ++at) {
            order_[at] = at;
        }
        for (std::size_t width = 1; width < size; width *= 2) {
            for (std::size_t begin = 0; begin < size; begin += 2 * width) {
                const std::size_t middle = Lesser(begin + width, size);
                const std::size_t end = Lesser(middle + width, size);
                const bool ordered = middle == end || !less(order_[middle], order_[middle - 1]);
                std::size_t left = begin;
                std::size_t right = middle;
                for (std::size_t out = begin; out < end; ++out) {
                    const bool takeRight =
                        left == middle || (!ordered && right < end && less(order_[right], order_[left]));
                    merged_[out] = order_[takeRight ? right++ : left++];
                }
            }
            order_.Swap(merged_);
        }
    }

    void MoveOneByOne(Pool& pool, Relocator relocate);

    Buffer<std::uint32_t> order_; ///< For each position, the one whose component belongs there.
    Buffer<std::uint32_t> merged_;
    Buffer<Line> stage_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "sorter.ipp"
#endif
