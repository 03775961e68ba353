#pragma once

#include "../../core/config.hpp"
#include "query_spec.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

// The two forms in which a plan keeps the matches of one block. Both work on memory that the plan owns.
namespace troupe::detail {

/// Runs in rising order, each with the row of its first entity.
///
/// Invariant: runs that could be one are one.
class RunList {
public:
    RunList(OffsetRange* ranges, Cell* rows, std::uint16_t& count, std::size_t capacity, RowFormat format) noexcept
        : ranges_(ranges), rows_(rows), count_(count), capacity_(capacity), format_(format) {}

    /// False if there is no room. The list is then of no use.
    bool Append(std::uint32_t begin, std::uint32_t end, const Cell* row) noexcept {
        return Insert(count_, begin, end, row);
    }

    /// Says that an offset has this row, or does not match if that is null. False as for `Append`.
    bool Set(std::uint32_t offset, const Cell* row) noexcept {
        std::size_t at = Seek(offset);
        if (at < count_ && ranges_[at].begin <= offset) {
            if (row != nullptr && format_.Continues(Row(at), offset - ranges_[at].begin, row)) {
                return true;
            }
            if (offset != ranges_[at].begin) {
                if (!Repeat(at)) {
                    return false;
                }
                ranges_[at++].end = static_cast<std::uint16_t>(offset);
            }
            DropThrough(at, offset);
        }
        return row == nullptr || Insert(at, offset, offset + 1, row);
    }

    /// Whether `Set` would change nothing.
    [[nodiscard]] bool Agrees(std::uint32_t offset, const Cell* row) const noexcept {
        const std::size_t at = Seek(offset);
        return at < count_ && ranges_[at].begin <= offset
                   ? row != nullptr && format_.Continues(Row(at), offset - ranges_[at].begin, row)
                   : row == nullptr;
    }

private:
    [[nodiscard]] Cell* Row(std::size_t at) const noexcept { return rows_ + at * format_.Columns(); }

    /// The first run that ends after the offset.
    [[nodiscard]] std::size_t Seek(std::uint32_t offset) const noexcept {
        std::size_t at = 0;
        while (at < count_ && ranges_[at].end <= offset) {
            ++at;
        }
        return at;
    }

    [[nodiscard]] bool Joins(std::size_t at, std::uint32_t begin, const Cell* row) const noexcept {
        return ranges_[at].end == begin && format_.Continues(Row(at), begin - ranges_[at].begin, row);
    }

    bool Insert(std::size_t at, std::uint32_t begin, std::uint32_t end, const Cell* row) noexcept {
        if (at != 0 && Joins(at - 1, begin, row)) {
            ranges_[--at].end = static_cast<std::uint16_t>(end);
        } else if (Repeat(at)) {
            ranges_[at] = {static_cast<std::uint16_t>(begin), static_cast<std::uint16_t>(end)};
            format_.Copy(Row(at), row);
        } else {
            return false;
        }
        if (at + 1 < count_ && Joins(at, ranges_[at + 1].begin, Row(at + 1))) {
            ranges_[at].end = ranges_[at + 1].end;
            Erase(at + 1);
        }
        return true;
    }

    void DropThrough(std::size_t at, std::uint32_t offset) noexcept {
        if (offset + 1 == ranges_[at].end) {
            Erase(at);
            return;
        }
        for (std::size_t column = 0; column < format_.Columns(); ++column) {
            Row(at)[column] = format_.After(Row(at)[column], column, offset + 1 - ranges_[at].begin);
        }
        ranges_[at].begin = static_cast<std::uint16_t>(offset + 1);
    }

    /// Moves the runs from this one on up by one.
    bool Repeat(std::size_t at) noexcept {
        if (count_ == capacity_) {
            return false;
        }
        Slide(at, at + 1);
        ++count_;
        return true;
    }

    void Erase(std::size_t at) noexcept {
        Slide(at + 1, at);
        --count_;
    }

    void Slide(std::size_t from, std::size_t to) noexcept {
        if (const std::size_t runs = count_ - from; runs != 0) {
            std::memmove(ranges_ + to, ranges_ + from, runs * sizeof(OffsetRange));
            std::memmove(static_cast<void*>(Row(to)), static_cast<void*>(Row(from)),
                         runs * format_.Columns() * sizeof(Cell));
        }
    }

    OffsetRange* ranges_;
    Cell* rows_;
    std::uint16_t& count_;
    std::size_t capacity_;
    RowFormat format_;
};

/// For matches that do not line up: their offsets in rising order, and columns with a cell for each offset in the
/// block. A table that is edited also has a bit for each offset.
class RowTable {
public:
    RowTable(std::uint16_t* offsets, std::uint64_t* bits, Cell* cells, std::size_t blockSize, std::uint16_t& count,
             RowFormat format) noexcept
        : offsets_(offsets), bits_(bits), cells_(cells), stride_(blockSize), count_(count), format_(format) {}

    /// Call before the first edit.
    void MakeBits() noexcept {
        std::memset(bits_, 0, BitWords(stride_) * sizeof(std::uint64_t));
        for (std::size_t at = 0; at < count_; ++at) {
            bits_[offsets_[at] / 64] |= std::uint64_t{1} << (offsets_[at] % 64);
        }
    }

    /// Says that an offset has this row, or does not match if that is null. True if that is news to the list of
    /// offsets, which the caller must then mend with `Toggle` or `Relist`.
    TROUPE_DETAIL_HOT bool Set(std::uint32_t offset, const Cell* row) noexcept {
        if (row != nullptr) {
            format_.Copy(cells_ + offset, row, stride_);
        }
        const std::uint64_t flip = ((bits_[offset / 64] >> (offset % 64)) & 1U) ^ (row != nullptr ? 1U : 0U);
        bits_[offset / 64] ^= flip << (offset % 64);
        return flip != 0;
    }

    void Toggle(std::uint32_t offset) noexcept {
        if (const std::size_t at = Seek(offset); at < count_ && offsets_[at] == offset) {
            std::memmove(offsets_ + at, offsets_ + at + 1, (--count_ - at) * sizeof(std::uint16_t));
        } else {
            std::memmove(offsets_ + at + 1, offsets_ + at, (count_++ - at) * sizeof(std::uint16_t));
            offsets_[at] = static_cast<std::uint16_t>(offset);
        }
    }

    void Relist() noexcept {
        std::uint16_t* next = offsets_;
        for (std::size_t word = 0; word < BitWords(stride_); ++word) {
            for (std::uint64_t left = bits_[word]; left != 0; left &= left - 1) {
                *next++ = static_cast<std::uint16_t>(word * 64 + static_cast<std::size_t>(std::countr_zero(left)));
            }
        }
        count_ = static_cast<std::uint16_t>(next - offsets_);
    }

    static constexpr std::size_t BitWords(std::size_t blockSize) noexcept { return (blockSize + 63) / 64; }

    /// Whether `Set` would change nothing.
    [[nodiscard]] bool Agrees(std::uint32_t offset, const Cell* row) const noexcept {
        const std::size_t at = Seek(offset);
        bool same = (at < count_ && offsets_[at] == offset) == (row != nullptr);
        for (std::size_t column = 0; row != nullptr && column < format_.Columns(); ++column) {
            same = same && cells_[column * stride_ + offset] == row[column];
        }
        return same;
    }

private:
    /// Where the offset is or would be listed. It halves without a branch, since changes come at random.
    [[nodiscard]] std::size_t Seek(std::uint32_t offset) const noexcept {
        std::size_t at = 0;
        std::size_t span = count_;
        for (; span > 1; span -= span / 2) {
            at += (span / 2) & (std::size_t{0} - static_cast<std::size_t>(offsets_[at + span / 2 - 1] < offset));
        }
        return at + (span == 1 && offsets_[at] < offset ? 1 : 0);
    }

    std::uint16_t* offsets_;
    std::uint64_t* bits_;
    Cell* cells_;
    std::size_t stride_;
    std::uint16_t& count_;
    RowFormat format_;
};

} // namespace troupe::detail
