#pragma once

#include "seating.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Seating::Seating(const PoolTable& pools, WorkCounts& work, const Heap& heap) noexcept
    : pools_(pools), work_(work), groups_(heap), columns_(heap), occupants_(heap), vacancies_(heap), seatOf_(heap),
      gapped_(heap) {}

TROUPE_DETAIL_ONCE void Seating::Clear() noexcept {
    groups_.Truncate();
    columns_.Truncate();
    occupants_.Truncate();
    vacancies_.Truncate();
    seatOf_.Truncate();
    gapped_.Truncate();
    standing_ = 0;
}

TROUPE_DETAIL_ONCE void Seating::ReleaseMemory() noexcept {
    groups_.Free();
    columns_.Free();
    occupants_.Free();
    vacancies_.Free();
    seatOf_.Free();
    gapped_.Free();
}

TROUPE_DETAIL_ONCE bool Seating::HasSeats(std::uint32_t number) const noexcept {
    return number != Absent && groups_[number].firstSeat != groups_[number].endSeat;
}

TROUPE_DETAIL_ONCE void Seating::Seat(std::uint32_t number, std::uint32_t index) {
    if (const std::uint32_t seat = Choose(groups_[number], index); seat != Absent) {
        SeatAt(groups_[number], index, seat);
    } else {
        Stand(index);
    }
}

TROUPE_DETAIL_ONCE void Seating::Unseat(std::uint32_t index) {
    const std::uint32_t seat = index < seatOf_.Size() ? Exchange(seatOf_[index], Absent) : Absent;
    if (seat == NoSeat) {
        --standing_;
    } else if (seat != Absent) {
        const std::uint32_t number = GroupOf(seat);
        Group& group = groups_[number];
        if ((occupants_[seat] & Listed) == 0) {
            vacancies_[group.firstSeat + group.vacancyCount++] = seat;
        }
        occupants_[seat] = Listed | Nobody;
        if (!Exchange(group.gapped, true)) {
            gapped_.Push(number);
        }
    }
}

TROUPE_DETAIL_ONCE void Seating::CloseGaps() {
    while (!gapped_.Empty()) {
        Group& group = groups_[gapped_.Pop()];
        group.gapped = false;
        for (std::uint32_t seat = Vacancy(group); seat != Absent; seat = Vacancy(group)) {
            const std::uint32_t last = --group.freshSeat;
            const std::uint32_t index = occupants_[last] & Nobody;
            occupants_[last] |= Nobody;
            SeatAt(group, index, seat);
        }
    }
}

TROUPE_DETAIL_ONCE void Seating::Validate() const {
    std::size_t standing = 0;
    for (std::uint32_t index = 0; index < seatOf_.Size(); ++index) {
        standing += seatOf_[index] == NoSeat ? 1U : 0U;
        Ensure(seatOf_[index] >= NoSeat || (occupants_[seatOf_[index]] & Nobody) == index, "a seat knows its entity");
    }
    Ensure(standing == standing_, "the seating knows how many stand");
    for (const Group& group : groups_) {
        std::uint32_t listed = 0;
        for (std::uint32_t seat = group.firstSeat; seat < group.endSeat; ++seat) {
            const bool isListed = (occupants_[seat] & Listed) != 0;
            listed += isListed ? 1U : 0U;
            Ensure(IsEmpty(seat) ? isListed || seat >= group.freshSeat
                                 : seat < group.freshSeat && seatOf_[occupants_[seat] & Nobody] == seat,
                   "a seat is taken, listed or fresh");
        }
        Ensure(listed == group.vacancyCount, "a vacancy is listed once");
    }
}

TROUPE_DETAIL_ONCE bool Seating::IsInPlace(std::uint32_t index) const noexcept {
    const std::uint32_t seat = index < seatOf_.Size() ? seatOf_[index] : Absent;
    if (seat >= NoSeat) {
        return true;
    }
    const Group& group = groups_[GroupOf(seat)];
    bool inPlace = true;
    for (std::uint32_t at = group.firstColumn; at < group.endColumn; ++at) {
        const Pool& pool = pools_[columns_[at].pool];
        inPlace = inPlace && (pool.Reserved() == 0 || pool.Find(index) == columns_[at].base + seat - group.firstSeat);
    }
    return inPlace;
}

TROUPE_DETAIL_ONCE void Seating::AddColumn(std::uint32_t first, std::uint32_t pool, std::uint32_t rows) {
    columns_.Push({pool});
    Column& added = columns_[columns_.Size() - 1];
    added.Open(pools_, rows);
    if (pools_[pool].FirstUsedAt() < pools_[columns_[first].pool].FirstUsedAt()) {
        added = Exchange(columns_[first], added);
    }
}

TROUPE_DETAIL_ONCE bool Seating::IsEmpty(std::uint32_t seat) const noexcept {
    return (occupants_[seat] & Nobody) == Nobody;
}

TROUPE_DETAIL_ONCE bool Seating::IsGap(const Group& group, std::uint32_t seat) const noexcept {
    return seat >= group.firstSeat && seat < group.freshSeat && IsEmpty(seat);
}

TROUPE_DETAIL_ONCE std::uint32_t& Seating::SeatOf(std::uint32_t index) {
    seatOf_.Extend(std::size_t{index} + 1, Absent);
    return seatOf_[index];
}

TROUPE_DETAIL_ONCE std::uint32_t Seating::GroupOf(std::uint32_t seat) const noexcept {
    std::size_t low = 0;
    for (std::size_t span = groups_.Size(); span > 1; span -= span / 2) {
        low += (span / 2) & (std::size_t{0} - static_cast<std::size_t>(groups_[low + span / 2].firstSeat <= seat));
    }
    return static_cast<std::uint32_t>(low);
}

TROUPE_DETAIL_ONCE std::uint32_t Seating::Vacancy(Group& group) noexcept {
    while (group.freshSeat > group.firstSeat && IsEmpty(group.freshSeat - 1)) {
        --group.freshSeat;
    }
    while (group.vacancyCount != 0) {
        const std::uint32_t seat = vacancies_[group.firstSeat + --group.vacancyCount];
        occupants_[seat] &= ~Listed;
        if (IsGap(group, seat)) {
            return seat;
        }
    }
    return Absent;
}

TROUPE_DETAIL_ONCE std::uint32_t Seating::Choose(Group& group, std::uint32_t index) noexcept {
    // The tombstones that it filled may be a seat of its own group.
    const Column& first = columns_[group.firstColumn];
    std::uint32_t seat = group.firstSeat + (pools_[first.pool].Find(index) - first.base);
    seat = IsGap(group, seat) ? seat : Vacancy(group);
    return seat == Absent && group.freshSeat != group.endSeat ? group.freshSeat++ : seat;
}

TROUPE_DETAIL_ONCE void Seating::SeatAt(const Group& group, std::uint32_t index, std::uint32_t seat) {
    SeatOf(index) = seat;
    occupants_[seat] = (occupants_[seat] & Listed) | index;
    for (std::uint32_t at = group.firstColumn; at < group.endColumn; ++at) {
        columns_[at].Place(pools_, index, seat - group.firstSeat, work_);
    }
}

} // namespace troupe::detail
