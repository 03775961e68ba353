#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "index.hpp"
#include "match_lists.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Room for a plan's runs and tables. Whatever grows may move all of it, and returns false if there is no memory.
class PlanMemory {
public:
    /// A block with more runs than this is quicker as a table.
    static constexpr std::size_t MaxRuns = 48;

    explicit PlanMemory(const Heap& heap) noexcept
        : ranges_(heap), runRows_(heap), offsets_(heap), bits_(heap), tableCells_(heap), spareTables_(heap) {}

    /// Forgets all that it held.
    void Reformat(std::size_t columns, std::uint32_t blockShift, std::size_t blocks) noexcept {
        columns_ = columns;
        shift_ = blockShift;
        runCapacity_ = blocks <= FewBlocks ? MaxRuns : 1;
        offsets_.Truncate();
        spareTables_.Truncate();
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t RunCapacity() const noexcept { return runCapacity_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE OffsetRange* Ranges(std::size_t block) const noexcept {
        return ranges_.begin() + block * runCapacity_;
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE Cell* RunRows(std::size_t block) const noexcept {
        return runRows_.begin() + block * runCapacity_ * columns_;
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint16_t* Offsets(std::size_t table) const noexcept {
        return offsets_.begin() + (table << shift_);
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint64_t* Bits(std::size_t table) const noexcept {
        return bits_.begin() + table * RowTable::BitWords(std::size_t{1} << shift_);
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE Cell* TableCells(std::size_t table) const noexcept {
        return tableCells_.begin() + (table << shift_) * columns_;
    }

    [[nodiscard]] bool TryHoldRuns(std::size_t blocks) noexcept { return TryHold(blocks * runCapacity_); }

    /// Goes from one run for each block to `MaxRuns`.
    [[nodiscard]] bool TryWiden(std::size_t blocks) noexcept {
        if (runCapacity_ == MaxRuns || !TryHold(blocks * MaxRuns)) {
            return false;
        }
        runCapacity_ = MaxRuns;
        for (std::size_t block = blocks; block-- > 1;) {
            *Ranges(block) = ranges_[block];
            for (std::size_t column = 0; column < columns_; ++column) {
                RunRows(block)[column] = runRows_[block * columns_ + column];
            }
        }
        return true;
    }

    /// Returns its number, or `Absent`.
    [[nodiscard]] std::uint32_t TryTakeTable() noexcept {
        if (!spareTables_.Empty()) {
            return spareTables_.Pop();
        }
        const std::size_t tables = (offsets_.Size() >> shift_) + 1;
        const bool fits = spareTables_.TryMakeRoom(tables) && tableCells_.TryResize(Cells(tables << shift_)) &&
                          bits_.TryResize(tables * RowTable::BitWords(std::size_t{1} << shift_)) &&
                          offsets_.TryResize(tables << shift_);
        return fits ? static_cast<std::uint32_t>(tables - 1) : Absent;
    }

    void GiveBackTable(std::uint32_t table) noexcept { (void)spareTables_.TryPush(table); }

    void Free() noexcept {
        ranges_.Free();
        runRows_.Free();
        offsets_.Free();
        bits_.Free();
        tableCells_.Free();
        spareTables_.Free();
    }

private:
    /// A larger world starts with room for one run in a block, which is all that it needs if it is uniform.
    static constexpr std::size_t FewBlocks = 128;

    /// Never none, so that a row is never null.
    [[nodiscard]] std::size_t Cells(std::size_t rows) const noexcept {
        return Greater<std::size_t>(rows * columns_, 1);
    }

    bool TryHold(std::size_t runs) noexcept { return ranges_.TryResize(runs) && runRows_.TryResize(Cells(runs)); }

    std::size_t columns_ = 0;
    std::uint32_t shift_ = 0;
    std::size_t runCapacity_ = 1;
    Buffer<OffsetRange> ranges_;
    Buffer<Cell> runRows_;
    Buffer<std::uint16_t> offsets_;
    Buffer<std::uint64_t> bits_;
    Buffer<Cell> tableCells_;
    Buffer<std::uint32_t> spareTables_;
};

} // namespace troupe::detail
