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
    Seating(const PoolTable& pools, WorkCounts& work, const Heap& heap) noexcept;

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

    void Clear() noexcept;

    void ReleaseMemory() noexcept;

    /// `number` may be `Absent`.
    [[nodiscard]] bool HasSeats(std::uint32_t number) const noexcept;

    /// Entities for which there was no seat.
    [[nodiscard]] std::size_t Standing() const noexcept { return standing_; }

    /// Seats the entity where least need move, or after the others of its group.
    void Seat(std::uint32_t number, std::uint32_t index);

    void Stand(std::uint32_t index) {
        SeatOf(index) = NoSeat;
        ++standing_;
    }

    void Unseat(std::uint32_t index);

    /// Moves the last entities of each group into its empty seats, so that it is one run again.
    void CloseGaps();

    void Validate() const;

    /// Whether the entity has no seat, or its components are in it.
    [[nodiscard]] bool IsInPlace(std::uint32_t index) const noexcept;

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(groups_, columns_, occupants_, seatOf_, gapped_, standing_);
        vacancies_.Resize(occupants_.Size());
        for (const Group& group : groups_) {
            tape.Bytes(vacancies_.begin() + group.firstSeat, group.vacancyCount * sizeof(std::uint32_t));
        }
    }

private:
    friend class LayoutRecord;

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
    void AddColumn(std::uint32_t first, std::uint32_t pool, std::uint32_t rows);

    [[nodiscard]] bool IsEmpty(std::uint32_t seat) const noexcept;

    [[nodiscard]] bool IsGap(const Group& group, std::uint32_t seat) const noexcept;

    std::uint32_t& SeatOf(std::uint32_t index);

    [[nodiscard]] std::uint32_t GroupOf(std::uint32_t seat) const noexcept;

    /// An empty seat that has a taken one after it, or `Absent`.
    std::uint32_t Vacancy(Group& group) noexcept;

    std::uint32_t Choose(Group& group, std::uint32_t index) noexcept;

    void SeatAt(const Group& group, std::uint32_t index, std::uint32_t seat);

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

#if TROUPE_DETAIL_DEFINITIONS
#include "seating.ipp"
#endif
