#pragma once

#include "../core/buffer.hpp"
#include "entity_table.hpp"
#include "group_table.hpp"
#include "pool.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Who sits where. Seating an entity moves its components; it never displaces another seated entity.
/// Seats affect speed and order only: a pool is valid whatever this believes.
class Seating {
public:
    Seating(const OwningList<Pool>& pools, const Heap& heap) noexcept
        : groups(heap), pools_(pools), occupants_(heap), seatOf_(heap), hints_(heap) {}

    GroupTable groups;

    /// Gives each counted group its seats, with room to grow if `spare`.
    void Open(bool spare) {
        std::uint32_t seats = 0;
        for (Group* group : groups.All()) {
            const std::uint32_t size = group->members + (spare ? group->members / 8 + 2 : 0);
            group->firstSeat = group->freshSeat = seats;
            group->endSeat = seats += size;
            for (const std::uint32_t number : group->pools) {
                Pool& pool = pools_[number];
                const bool moves = pool.type.relocate != nullptr && !pool.IsSorted();
                group->bases.Push(moves ? pool.seats : Absent);
                pool.seats += moves ? size : 0;
                if (pool.type.relocate == nullptr && (group->anchor == Absent || Outranks(pool, group->anchor))) {
                    group->anchor = number;
                }
            }
        }
        for (Pool* pool : pools_) {
            pool->PadTo(pool->seats);
        }
        occupants_.Extend(seats, Nobody);
    }

    void Close() noexcept {
        for (Pool* pool : pools_) {
            pool->seats = 0;
        }
        groups.Clear();
        hints_.Clear();
        occupants_.Free();
        seatOf_.Free();
        standing_ = gaps_ = 0;
    }

    [[nodiscard]] std::size_t SeatCount() const noexcept { return occupants_.Size(); }
    [[nodiscard]] std::size_t Standing() const noexcept { return standing_; }
    [[nodiscard]] std::size_t Gaps() const noexcept { return gaps_; }

    /// Seats the entity in the best free seat, or leaves it standing where it is.
    void Seat(Group* group, std::uint32_t index) {
        SeatAt(group, index, group != nullptr ? Choose(*group, index) : Absent);
    }

    /// Seats the entity after all others of its group.
    void SeatLast(Group* group, std::uint32_t index) {
        SeatAt(group, index, group != nullptr ? Fresh(*group) : Absent);
    }

    /// Keeps the group's next seat for whoever fills this hole in its anchor.
    void KeepSeatFor(Group& group, std::uint32_t anchorPosition) {
        const std::uint32_t seat = Fresh(group);
        if (seat != Absent) {
            Hint(group, anchorPosition) = seat;
            List(group, seat);
        }
    }

    void Unseat(std::uint32_t index) {
        const std::uint32_t seat = index < seatOf_.Size() ? std::exchange(seatOf_[index], Absent) : Absent;
        if (seat == NoSeat) {
            --standing_;
        } else if (seat != Absent) {
            occupants_[seat] |= Nobody;
            ++gaps_;
            List(groups.GroupOfSeat(seat), seat);
        }
    }

    /// Moves the last entities of each group into its empty seats. Returns the budget left.
    std::size_t CloseGaps(std::size_t budget) {
        for (std::size_t i = 0; i < groups.All().Size() && gaps_ != 0; ++i) {
            Group& group = groups.All()[i];
            while (group.anchor == Absent && !group.vacancies.Empty() && budget != 0) {
                while (group.freshSeat > group.firstSeat && IsFree(group.freshSeat - 1)) {
                    --group.freshSeat;
                    --gaps_;
                }
                const std::uint32_t seat = Vacancy(group);
                if (seat != Absent) {
                    const std::uint32_t last = occupants_[group.freshSeat - 1] & IndexMask;
                    Unseat(last);
                    SeatAt(&group, last, seat);
                    --budget;
                }
            }
        }
        return budget;
    }

private:
    static constexpr std::uint32_t Nobody = IndexMask;
    static constexpr std::uint32_t Listed = 1U << 31; ///< In its group's vacancies, so that it is there only once.
    static constexpr std::uint32_t NoSeat = Absent - 1;

    /// A script's loop matters more than that of a component that merely cannot move.
    [[nodiscard]] bool Outranks(const Pool& pool, std::uint32_t anchor) const noexcept {
        return pool.script != nullptr && pools_[anchor].script == nullptr;
    }

    [[nodiscard]] bool IsFree(std::uint32_t seat) const noexcept { return (occupants_[seat] & IndexMask) == Nobody; }

    [[nodiscard]] bool IsGap(const Group& group, std::uint32_t seat) const noexcept {
        return seat >= group.firstSeat && seat < group.freshSeat && IsFree(seat);
    }

    void List(Group& group, std::uint32_t seat) {
        if ((occupants_[seat] & Listed) == 0) {
            group.vacancies.Push(seat);
            occupants_[seat] |= Listed;
        }
    }

    std::uint32_t Fresh(Group& group) noexcept {
        if (group.freshSeat == group.endSeat) {
            return Absent;
        }
        ++gaps_;
        return group.freshSeat++;
    }

    std::uint32_t Vacancy(Group& group) noexcept {
        while (!group.vacancies.Empty()) {
            const std::uint32_t seat = group.vacancies.Pop();
            occupants_[seat] &= ~Listed;
            if (IsGap(group, seat)) {
                return seat;
            }
        }
        return Absent;
    }

    /// The seat that last went with this place in the group's anchor.
    std::uint32_t& Hint(const Group& group, std::uint32_t anchorPosition) {
        while (hints_.Size() <= group.anchor) {
            hints_.Emplace(seatOf_.GetHeap());
        }
        hints_[group.anchor].Extend(std::size_t{anchorPosition} + 1, Absent);
        return hints_[group.anchor][anchorPosition];
    }

    std::uint32_t Choose(Group& group, std::uint32_t index) {
        std::uint32_t seat = Absent;
        if (group.anchor != Absent) {
            seat = Hint(group, pools_[group.anchor].Find(index));
            // A new place at the end of the anchor goes with a new seat at the end of the group.
            seat = seat == Absent ? Fresh(group) : seat;
        } else if (!group.pools.Empty() && group.bases[0] != Absent) {
            // The hole that it filled may be a seat of its own group, and then little need move.
            seat = group.firstSeat + (pools_[group.pools[0]].Find(index) - group.bases[0]);
        }
        seat = IsGap(group, seat) ? seat : Vacancy(group);
        return seat != Absent ? seat : Fresh(group);
    }

    void SeatAt(Group* group, std::uint32_t index, std::uint32_t seat) {
        seatOf_.Extend(std::size_t{index} + 1, Absent);
        if (seat == Absent) {
            seatOf_[index] = NoSeat;
            ++standing_;
            return;
        }
        seatOf_[index] = seat;
        occupants_[seat] = (occupants_[seat] & Listed) | index;
        --gaps_;
        if (group->anchor != Absent) {
            Hint(*group, pools_[group->anchor].Find(index)) = seat;
        }
        for (std::size_t i = 0; i < group->pools.Size(); ++i) {
            Pool& pool = pools_[group->pools[i]];
            if (group->bases[i] != Absent && !pool.IsSorted()) {
                pool.Place(index, group->bases[i] + (seat - group->firstSeat), pool.type.relocate);
            }
        }
    }

    const OwningList<Pool>& pools_;
    Buffer<std::uint32_t> occupants_;
    Buffer<std::uint32_t> seatOf_;
    OwningList<Buffer<std::uint32_t>> hints_;
    std::size_t standing_ = 0; ///< Entities for which there was no seat.
    std::size_t gaps_ = 0;     ///< Empty seats among taken ones.
};

} // namespace troupe::detail
