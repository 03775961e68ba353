#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "query.hpp"
#include "scanner.hpp"
#include "world.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Some of a loop's matches: a run, or part of a table. It is good until the registry next changes.
struct Batch {
    std::uint32_t first = 0; ///< The elements that are left are [first, count).
    std::uint32_t count = 0;
    std::uint32_t begin = 0;                ///< The leader's position at offset zero.
    const std::uint16_t* offsets = nullptr; ///< Of each element. Null for a run, where they are 0, 1, 2...
    const Cell* cells = nullptr;            ///< A run's first row, or a table's columns, by offset.
    std::size_t stride = 0;                 ///< From one of a table's columns to the next.
    const Owner* owners = nullptr;          ///< By offset. Null where the entity table leads.
    void* lead = nullptr;                   ///< The leader's component at offset zero, where rows leave it out.

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Offset(std::uint32_t element) const noexcept {
        return offsets != nullptr ? offsets[element] : element;
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t IndexAt(std::uint32_t offset) const noexcept {
        return owners != nullptr ? owners[offset].Index() : begin + offset;
    }
};

/// What a cursor needs of its caller's stack.
template <std::size_t Terms>
struct CursorRoom {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init,modernize-use-equals-default): written before it is read
    TROUPE_DETAIL_INLINE CursorRoom() noexcept {}

    union {
        BoundTerm terms[Terms + 1];
    };
    Cell rows[Terms * (Window + 1) + 1];
};

/// A loop in progress. It hands out batches: from the query's plan where that holds, and from the scanner elsewhere.
/// Either way it visits the same entities in the same order.
class Cursor : Pinned {
public:
    /// `terms` and `rows` are those of a `CursorRoom`.
    Cursor(World& target, const QuerySpec& spec, BoundTerm* terms, Cell* rows);

    /// For a query that the caller keeps.
    Cursor(World& target, Query& query, BoundTerm* terms, Cell* rows) noexcept;

    /// For terms that the caller has bound. It needs no memory.
    TROUPE_DETAIL_NOINLINE Cursor(World& target, const QueryShape& shape, BoundTerm* terms, Cell* rows) noexcept
        : Cursor(target, nullptr, shape, terms, rows) {}

    /// A second loop, which goes on from where `other` is and visits what that will.
    Cursor(const Cursor& other, BoundTerm* terms, Cell* rows) noexcept;

    ~Cursor() noexcept(false);

    /// Moves on, given where in the batch the caller stopped. False at the end.
    bool Next(std::uint32_t done) noexcept;

    /// Keeps the loop to these of the leader's positions, for one task of a parallel loop.
    void Narrow(std::uint32_t begin, std::uint32_t end) noexcept;

    /// Keeps the loop to one entity. Like `Narrow`, it comes before the first `Next`.
    void NarrowTo(EntityId id) noexcept;

    [[nodiscard]] std::uint32_t End() const noexcept { return end_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Columns() const noexcept { return scanner_.Shape().Columns(); }
    [[nodiscard]] bool SawIncomplete() const noexcept { return scanner_.SawIncomplete(); }

    [[nodiscard]] TROUPE_DETAIL_INLINE EntityId IdAt(std::uint32_t element) const noexcept {
        return world.entities.IdAt(batch.IndexAt(batch.Offset(element)));
    }

    /// The same, for an element that may have changed since. It is null if the entity has left the leading pool.
    [[nodiscard]] EntityId IdIfPresent(std::uint32_t element) const noexcept;

    /// The address in one column for the batch's first remaining element.
    [[nodiscard]] void* FirstAddress(std::size_t column) const noexcept {
        return batch.offsets != nullptr ? Row(batch.first)[column * batch.stride]
                                        : scanner_.Format().After(batch.cells[column], column, batch.first);
    }

    /// The address in one column past the last element, for a batch that is a run.
    [[nodiscard]] Cell EndOfRun(std::size_t column) const noexcept {
        return scanner_.Format().After(batch.cells[column], column, batch.count);
    }

    /// How many elements from that one on make a run.
    [[nodiscard]] std::uint32_t SpanLength() const noexcept {
        const std::uint32_t first = batch.first;
        std::uint32_t length = batch.offsets != nullptr ? 1 : batch.count - first;
        while (first + length < batch.count && batch.offsets[first + length] == batch.offsets[first] + length &&
               scanner_.Format().Continues(Row(first), length, Row(first + length), batch.stride)) {
            ++length;
        }
        return length;
    }

    World& world;
    Batch batch;

private:
    static constexpr std::uint32_t FullReach = 4096;
    static constexpr std::uint32_t LongRun = 12;    ///< Shorter runs cost more to find than they save.
    static constexpr std::uint64_t FewChanges = 16; ///< More than this are not worth going through.

    TROUPE_DETAIL_INLINE Cursor(World& target, Query* query, const QuerySpec& spec, BoundTerm* terms, Cell* rows)
        : Cursor(target, query, spec.shape, query != nullptr ? query->CopyTerms(terms) : Bind(target, spec, terms),
                 rows) {}

    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the offsets are written before they are read
    Cursor(World& target, Query* query, const QueryShape& shape, BoundTerm* terms, Cell* rows) noexcept;

    static BoundTerm* Bind(World& target, const QuerySpec& spec, BoundTerm* terms);

    [[nodiscard]] const Cell* Row(std::uint32_t element) const noexcept { return batch.cells + batch.offsets[element]; }

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint64_t& VersionOf(std::uint32_t log) noexcept {
        return log < scanner_.Shape().termCount ? scanner_.Terms()[log].version : entitiesVersion_;
    }

    TROUPE_DETAIL_HOT void NoteVersions() noexcept {
        for (std::uint32_t log = 0; log < scanner_.LogCount(); ++log) {
            VersionOf(log) = scanner_.Log(log).Version();
        }
    }

    /// Most changes are to the entity in hand, or to one far off, and what has been found still holds. Otherwise the
    /// loop scans from just after the last entity that it visited.
    void HeedChanges(std::uint32_t done) noexcept;

    [[nodiscard]] bool HasChanged(std::uint32_t begin, std::uint32_t end) noexcept;

    /// Counts the loop as in progress.
    TROUPE_DETAIL_HOT void Begin() noexcept {
        if (holds_) {
            query_ != nullptr ? query_->BeginLoop() : void();
            scanner_.LeadingPool() != nullptr ? scanner_.LeadingPool()->BeginLoop() : world.entities.BeginLoop();
            world.gate.Enter();
        }
    }

    bool Advance() noexcept;

    /// Presents the first batch of the plan's next block, or else says how far to scan.
    bool EnterBlock() noexcept;

    /// Whether the plan can be used from here.
    bool CatchUp() noexcept;

    bool Scan() noexcept;

    /// A window stays in one page, and stops short of a journaled word that may be visited.
    [[nodiscard]] std::uint32_t WindowEnd(std::uint32_t from, std::uint32_t limit) const noexcept;

    TROUPE_DETAIL_INLINE void Present(OffsetRange run) noexcept {
        Present(blockBegin_ + run.begin, std::uint32_t{run.end} - run.begin, nullptr);
    }

    TROUPE_DETAIL_HOT void Present(std::uint32_t begin, std::uint32_t count, const std::uint16_t* offsets) noexcept {
        ++batches_;
        batch.begin = begin;
        batch.count = count;
        batch.offsets = offsets;
        if (const Pool* const lead = scanner_.LeadingPool()) {
            batch.owners = lead->Owners(begin);
            batch.lead = lead->Address(begin);
        }
    }

    Stamp seen_;
    const OffsetRange* run_ = nullptr; ///< In the plan's present block.
    const OffsetRange* lastRun_ = nullptr;
    Query* const query_; ///< Null if there is no plan.
    Cell* const rows_;
    std::uint32_t blockBegin_ = 0;
    std::uint32_t next_ = 0;   ///< What has been found covers the positions before this.
    std::uint32_t scanTo_ = 0; ///< The plan is of no use before this.
    std::uint32_t end_ = 0;
    std::uint32_t reach_ = FullReach;
    std::uint32_t shortRuns_ = 0;
    std::size_t batches_ = 0;
    std::uint64_t entitiesVersion_ = 0;
    Owner journaledOwner_{};
    const bool holds_;
    bool caughtUp_ = false;
    Scanner scanner_;
    std::uint16_t offsets_[Window];
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "cursor.ipp"
#endif
