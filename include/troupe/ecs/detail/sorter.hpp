#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/merge_sort.hpp"
#include "../../core/detail/pinned.hpp"
#include "component_type.hpp"
#include "entity_table.hpp"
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
///
/// Under a loop nothing may move, and what a comparator refers to may be gone when the loop ends. So a sort can be
/// split: `Rank` compares now, and `SortByRank` moves later.
class Sorter : Pinned {
public:
    explicit Sorter(const Heap& heap) noexcept;

    template <class T, class Less>
    void Sort(Pool& pool, Less& less) {
        const auto size = static_cast<std::uint32_t>(pool.Count());
        CloseGaps(pool, RelocatorOf<T>());
        const Before<T, Less> before{pool.Memory().Table(), less};
        std::uint32_t ordered = 1;
        while (ordered < size && !before(ordered, ordered - 1)) {
            ++ordered;
        }
        if (ordered < size) {
            order_.Resize(size);
            if constexpr (IsPlainValue<T> && sizeof(T) <= LargestStaged) {
                SortCopies<T>(pool, less, before);
            } else {
                ListPositions();
                SortPositions(before);
                MoveOneByOne(pool, RelocatorOf<T>());
            }
        }
        pool.MarkSorted(ordered < size);
    }

    /// Notes each component's rank, which equals share. Returns where the notes begin.
    template <class T, class Less>
    std::uint32_t Rank(const Pool& pool, Less& less, const EntityTable& entities) {
        const Before<T, Less> before{pool.Memory().Table(), less};
        ListLiving(pool);
        SortPositions(before);
        merged_.Resize(order_.Size());
        for (std::uint32_t at = 0; at < order_.Size(); ++at) {
            merged_[at] = at != 0 && !before(order_[at - 1], order_[at]) ? merged_[at - 1] : at;
        }
        return NoteRanks(pool, entities);
    }

    /// Components that are newer than the notes come last.
    void SortByRank(Pool& pool, Relocator relocate, std::uint32_t notes, const EntityTable& entities);

    /// Call when no `SortByRank` is waiting.
    void ForgetRanks() noexcept { notes_.Truncate(); }

    void ReleaseMemory() noexcept;

private:
    /// It goes by the id, since other work may move components first. A null id ends a sort's notes.
    struct Note {
        EntityId id;
        std::uint32_t rank;
    };

    /// Compares the components at two positions.
    template <class T, class Less>
    struct Before {
        bool operator()(std::uint32_t a, std::uint32_t b) const {
            return less(*Pages::At<const T>(table, a), *Pages::At<const T>(table, b));
        }

        std::byte* const* table;
        Less& less;
    };

    /// Up to a cache line, sorting copies of them all beats sorting positions and moving those that must.
    static constexpr std::size_t LargestStaged = 64;

    /// For each component so far. A merge sort costs about as much as this many steps of insertion.
    static constexpr std::size_t InsertionSteps = 48;

    struct alignas(LargestStaged) Line {
        std::byte bytes[LargestStaged];
    };

    template <class T, class Less>
    void SortCopies(Pool& pool, Less& less, const Before<T, Less>& before) {
        using Copy = Pool::Copy<T>;
        const auto size = static_cast<std::uint32_t>(order_.Size());
        stage_.Resize((size * sizeof(Copy) + sizeof(Line) - 1) / sizeof(Line));
        auto* const copies = reinterpret_cast<Copy*>(stage_.begin());
        const auto copyOf = [&pool](std::uint32_t position) { return pool.CopyOf<T>(position); };
        if (!InsertionSort(copies, size, copyOf, [&less](const Copy& a, const Copy& b) -> bool {
                return less(*reinterpret_cast<const T*>(a.bytes), *reinterpret_cast<const T*>(b.bytes));
            })) {
            ListPositions();
            MergeSort(order_, merged_, before);
            for (std::uint32_t at = 0; at < size; ++at) {
                copies[at] = copyOf(order_[at]);
            }
        }
        pool.Overwrite(copies);
    }

    /// Sorts `order_`.
    template <class Less>
    void SortPositions(const Less& before) {
        merged_.Resize(order_.Size());
        const auto listed = [this](std::uint32_t at) { return order_[at]; };
        if (InsertionSort(merged_.begin(), static_cast<std::uint32_t>(order_.Size()), listed, before)) {
            order_.Swap(merged_);
        } else {
            MergeSort(order_, merged_, before);
        }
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

    // Each of these fills `order_`: with 0, 1, 2..., or with the living positions.
    void ListPositions() noexcept;
    void ListLiving(const Pool& pool);

    /// For the positions in `order_`, whose ranks are in `merged_`.
    std::uint32_t NoteRanks(const Pool& pool, const EntityTable& entities);

    static void CloseGaps(Pool& pool, Relocator relocate);
    void MoveOneByOne(Pool& pool, Relocator relocate);

    Buffer<std::uint32_t> order_; ///< For each position, the one whose component belongs there.
    Buffer<std::uint32_t> merged_;
    Buffer<Line> stage_;
    Buffer<Note> notes_;
    Buffer<std::uint32_t> ranks_; ///< By position.
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "sorter.ipp"
#endif
