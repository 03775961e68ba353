#pragma once

#include "sorter.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Sorter::Sorter(const Heap& heap) noexcept
    : order_(heap), merged_(heap), stage_(heap), notes_(heap), ranks_(heap) {}

TROUPE_DETAIL_ONCE void Sorter::SortByRank(Pool& pool, Relocator relocate, std::uint32_t notes,
                                           const EntityTable& entities) {
    CloseGaps(pool, relocate);
    ranks_.Truncate();
    ranks_.Extend(pool.Count(), Absent);
    for (const Note* note = &notes_[notes]; note->id; ++note) {
        if (entities.IsAlive(note->id) && pool.Find(note->id.GetIndex()) != Absent) {
            ranks_[pool.Find(note->id.GetIndex())] = note->rank;
        }
    }
    bool moves = false;
    for (std::size_t at = 1; at < ranks_.Size(); ++at) {
        moves = moves || ranks_[at] < ranks_[at - 1];
    }
    if (moves) {
        order_.Resize(ranks_.Size());
        ListPositions();
        SortPositions([ranks = ranks_.begin()](std::uint32_t a, std::uint32_t b) { return ranks[a] < ranks[b]; });
        MoveOneByOne(pool, relocate);
    }
    pool.MarkSorted(moves);
}

TROUPE_DETAIL_ONCE void Sorter::ListPositions() noexcept {
    for (std::uint32_t at = 0; at < order_.Size(); ++at) {
        order_[at] = at;
    }
}

TROUPE_DETAIL_ONCE void Sorter::ListLiving(const Pool& pool) {
    order_.Truncate();
    for (std::uint32_t position = 0; position < pool.Extent(); ++position) {
        pool.IsLiving(position) ? order_.Push(position) : void();
    }
}

TROUPE_DETAIL_ONCE std::uint32_t Sorter::NoteRanks(const Pool& pool, const EntityTable& entities) {
    const std::size_t begin = notes_.Size();
    if (begin + order_.Size() >= Absent) {
        Heap::ReportExhausted();
    }
    notes_.MakeRoom(order_.Size() + 1);
    for (std::size_t at = 0; at < order_.Size(); ++at) {
        notes_.Push({entities.IdAt(pool.OwnerOf(order_[at]).Index()), merged_[at]});
    }
    notes_.Push({});
    return static_cast<std::uint32_t>(begin);
}

TROUPE_DETAIL_ONCE void Sorter::CloseGaps(Pool& pool, Relocator relocate) {
    pool.ReleaseFront();
    if (pool.Extent() != pool.Count()) {
        pool.Squeeze(relocate);
    }
}

TROUPE_DETAIL_ONCE void Sorter::ReleaseMemory() noexcept {
    order_.Free();
    merged_.Free();
    stage_.Free();
    ranks_.Free();
    notes_.ShrinkToFit(); // a sort may be waiting behind this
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
