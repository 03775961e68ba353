#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "census.hpp"
#include "column.hpp"
#include "followers.hpp"
#include "pool_table.hpp"
#include "work_counts.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// Who sits where. The entities of a kind are a group, and a seat is one row in each of the group's columns. Seating an
/// entity moves its components, and never displaces another seated entity. Once open it needs no memory, but for new
/// entity slots.
///
/// Invariants: seats and entities agree. Each empty seat below a group's fresh ones is among its vacancies.
/// Seats affect speed and order only: a pool is valid whatever this believes.
class Seating {
public:
    Seating(const PoolTable& pools, WorkCounts& work, const Heap& heap) noexcept
        : pools_(pools), work_(work), groups_(heap), columns_(heap), occupants_(heap), vacancies_(heap), seatOf_(heap),
          gapped_(heap) {}

    /// Gives each kind `rowsFor(entry)` seats, in those of its types that follow no anchor.
    template <class RowsFor>
    void Open(const Census& census, const Followers& followers, std::size_t slotCount, const RowsFor& rowsFor) {
        std::uint32_t seats = 0;
        for (const Census::Entry& entry : census.Entries()) {
            std::uint32_t rows = rowsFor(entry);
            const auto firstColumn = static_cast<std::uint32_t>(columns_.Size());
            for (std::uint32_t at = entry.firstType; at < entry.endType && rows != 0; ++at) {
                if (!followers.Cover(entry.kind, census.TypeAt(at))) {
                    AddColumn(firstColumn, census.TypeAt(at), rows);
                }
            }
            rows = columns_.Size() != firstColumn ? rows : 0;
            groups_.Push({firstColumn, static_cast<std::uint32_t>(columns_.Size()), seats, seats, seats + rows});
            seats += rows;
        }
        occupants_.Extend(seats, Nobody);
        vacancies_.Extend(seats, 0);
        gapped_.MakeRoom(groups_.Size());
        seatOf_.MakeRoom(slotCount + slotCount / 8 + 16);
    }

    void Clear() noexcept {
        groups_.Truncate();
        columns_.Truncate();
        occupants_.Truncate();
        vacancies_.Truncate();
        seatOf_.Truncate();
        gapped_.Truncate();
        standing_ = 0;
    }

    void ReleaseMemory() noexcept {
        groups_.Free();
        columns_.Free();
        occupants_.Free();
        vacancies_.Free();
        seatOf_.Free();
        gapped_.Free();
    }

    /// `number` may be `Absent`.
    [[nodiscard]] bool HasSeats(std::uint32_t number) const noexcept {
        return number != Absent && groups_[number].firstSeat != groups_[number].endSeat;
    }

    /// Entities for which there was no seat.
    [[nodiscard]] std::size_t Standing() const noexcept { return standing_; }

    /// Seats the entity where least need move, or after the others of its group.
    void Seat(std::uint32_t number, std::uint32_t index) {
        if (const std::uint32_t seat = Choose(groups_[number], index); seat != Absent) {
            SeatAt(groups_[number], index, seat);
        } else {
            Stand(index);
        }
    }

    void Stand(std::uint32_t index) {
        SeatOf(index) = NoSeat;
        ++standing_;
    }

    void Unseat(std::uint32_t index) {
        const std::uint32_t seat = index < seatOf_.Size() ? std::exchange(seatOf_[index], Absent) : Absent;
        if (seat == NoSeat) {
            --standing_;
        } else if (seat != Absent) {
            const std::uint32_t number = GroupOf(seat);
            Group& group = groups_[number];
            if ((occupants_[seat] & Listed) == 0) {
                vacancies_[group.firstSeat + group.vacancyCount++] = seat;
            }
            occupants_[seat] = Listed | Nobody;
            if (!std::exchange(group.gapped, true)) {
                gapped_.Push(number);
            }
        }
    }

    /// Moves the last entities of each group into its empty seats, so that it is one run again.
    void CloseGaps() {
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

    void Validate() const {
        std::size_t standing = 0;
        for (std::uint32_t index = 0; index < seatOf_.Size(); ++index) {
            standing += seatOf_[index] == NoSeat ? 1U : 0U;
            Ensure(seatOf_[index] >= NoSeat || (occupants_[seatOf_[index]] & Nobody) == index,
                   "a seat knows its entity");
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

    /// Whether the entity has no seat, or its components are in it.
    [[nodiscard]] bool IsInPlace(std::uint32_t index) const noexcept {
        const std::uint32_t seat = index < seatOf_.Size() ? seatOf_[index] : Absent;
        if (seat >= NoSeat) {
            return true;
        }
        const Group& group = groups_[GroupOf(seat)];
        bool inPlace = true;
        for (std::uint32_t at = group.firstColumn; at < group.endColumn; ++at) {
            const Pool& pool = pools_[columns_[at].pool];
            inPlace =
                inPlace && (pool.Reserved() == 0 || pool.Find(index) == columns_[at].base + seat - group.firstSeat);
        }
        return inPlace;
    }

private:
    static constexpr std::uint32_t Nobody = IndexMask;
    static constexpr std::uint32_t Listed = 1U << 31; ///< Among its group's vacancies, so that it is there only once.
    static constexpr std::uint32_t NoSeat = Absent - 1;

    struct Group {
        std::uint32_t firstColumn;
        std::uint32_t endColumn;
        std::uint32_t firstSeat;
        std::uint32_t freshSeat; ///< No seat from here on is taken.
        std::uint32_t endSeat;
        std::uint32_t vacancyCount = 0; ///< They may have been taken since they were listed.
        bool gapped = false;
    };

    /// A group's first column is the one that was in use first. Pools' numbers have no say, since a query can decide
    /// them.
    void AddColumn(std::uint32_t first, std::uint32_t pool, std::uint32_t rows) {
        columns_.Push({pool});
        Column& added = columns_[columns_.Size() - 1];
        added.Open(pools_, rows);
        if (pools_[pool].FirstUsedAt() < pools_[columns_[first].pool].FirstUsedAt()) {
            std::swap(added, columns_[first]);
        }
    }

    [[nodiscard]] bool IsEmpty(std::uint32_t seat) const noexcept { return (occupants_[seat] & Nobody) == Nobody; }

    [[nodiscard]] bool IsGap(const Group& group, std::uint32_t seat) const noexcept {
        return seat >= group.firstSeat && seat < group.freshSeat && IsEmpty(seat);
    }

    std::uint32_t& SeatOf(std::uint32_t index) {
        seatOf_.Extend(std::size_t{index} + 1, Absent);
        return seatOf_[index];
    }

    [[nodiscard]] std::uint32_t GroupOf(std::uint32_t seat) const noexcept {
        std::size_t low = 0;
        for (std::size_t span = groups_.Size(); span > 1; span -= span / 2) {
            low += (span / 2) & (std::size_t{0} - static_cast<std::size_t>(groups_[low + span / 2].firstSeat <= seat));
        }
        return static_cast<std::uint32_t>(low);
    }

    /// An empty seat that has a taken one after it, or `Absent`.
    std::uint32_t Vacancy(Group& group) noexcept {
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

    std::uint32_t Choose(Group& group, std::uint32_t index) noexcept {
        // The tombstones that it filled may be a seat of its own group.
        const Column& first = columns_[group.firstColumn];
        std::uint32_t seat = group.firstSeat + (pools_[first.pool].Find(index) - first.base);
        seat = IsGap(group, seat) ? seat : Vacancy(group);
        return seat == Absent && group.freshSeat != group.endSeat ? group.freshSeat++ : seat;
    }

    void SeatAt(const Group& group, std::uint32_t index, std::uint32_t seat) {
        SeatOf(index) = seat;
        occupants_[seat] = (occupants_[seat] & Listed) | index;
        for (std::uint32_t at = group.firstColumn; at < group.endColumn; ++at) {
            columns_[at].Place(pools_, index, seat - group.firstSeat, work_);
        }
    }

    const PoolTable& pools_;
    WorkCounts& work_;
    Buffer<Group> groups_; ///< Numbered as in the census.
    Buffer<Column> columns_;
    Buffer<std::uint32_t> occupants_;
    Buffer<std::uint32_t> vacancies_; ///< A stack for each group, from its first seat's number.
    Buffer<std::uint32_t> seatOf_;
    Buffer<std::uint32_t> gapped_;
    std::size_t standing_ = 0;
};

} // namespace troupe::detail
