#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/pinned.hpp"
#include "match_lists.hpp"
#include "plan_memory.hpp"
#include "scanner.hpp"
#include "work_counts.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace troupe::detail {

/// Where a query's matches are, kept from one loop to the next. The leader is cut into blocks of at most a page, and
/// each is a list of runs, a table of addresses, or stale. It is only a cache: it decides no order.
///
/// Invariant: once it has caught up with the logs, a block that is not stale lists just what a scan would find.
/// A `row` is scratch, from a `CursorRoom`. None may be given a scanner that `NeedsDates`.
class Plan : Pinned {
public:
    enum class Form : std::uint8_t { Stale, Runs, Table };

    struct Block {
        std::uint32_t table = Absent;
        std::uint16_t count = 0;   ///< Of runs, or of a table's matches.
        std::uint16_t lookUps = 0; ///< That its last scan made.
        Form form = Form::Stale;
        std::uint8_t age = 0; ///< Loops since its table was first edited, or zero.
    };

    explicit Plan(const Heap& heap) noexcept : blocks_(heap), versions_(heap), memory_(heap) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Shift() const noexcept { return shift_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t BlockSize() const noexcept { return 1U << shift_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE const Block& operator[](std::size_t block) const noexcept {
        return blocks_[block];
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE const PlanMemory& Memory() const noexcept { return memory_; }

    [[nodiscard]] bool IsCurrent(const Scanner& scanner) const noexcept {
        return !versions_.Empty() && Backlog(scanner) == 0 && blocks_.Size() == BlocksFor(scanner.Extent());
    }

    /// Takes in what has changed. False if there is no memory.
    TROUPE_DETAIL_NOINLINE bool CatchUp(Scanner& scanner, Cell* row, WorkCounts& work) noexcept {
        const bool known = !versions_.Empty() && shift_ >= ShiftFor(scanner);
        if ((!known && !Reformat(scanner)) || !Fit(scanner.Extent())) {
            versions_.Truncate();
            return false;
        }
        if (known && MayReplay(scanner)) {
            Replay(scanner, row, work);
        } else {
            StartOver(scanner, row, work);
        }
        for (std::uint32_t log = 0; log < versions_.Size(); ++log) {
            versions_[log] = scanner.Log(log).Version();
        }
        return true;
    }

    /// The first block from this one on that may have a match, or the number of blocks.
    [[nodiscard]] TROUPE_DETAIL_HOT std::uint32_t Seek(std::uint32_t block) noexcept {
        const bool fromStart = block <= firstOccupied_;
        block = Greater(block, firstOccupied_);
        while (block < blocks_.Size() && blocks_[block].count == 0 && blocks_[block].form != Form::Stale) {
            ++block;
        }
        firstOccupied_ = fromStart ? block : firstOccupied_;
        return block;
    }

    /// Makes a block ready for a loop. It is stale afterwards only if there is no memory.
    TROUPE_DETAIL_HOT void Prepare(std::uint32_t number, Scanner& scanner, Cell* row) noexcept {
        Block& block = blocks_[number];
        // Edits may have put a table's entities in line. Blocks take turns to find out, so that frames stay even.
        if (block.age != 0) {
            ++block.age;
        }
        if (TROUPE_DETAIL_RARELY(block.form == Form::Stale || block.age > RetryAge + number % RetryAge)) {
            Build(number, scanner, row);
        }
    }

    void ReleaseMemory() noexcept {
        blocks_.Free();
        versions_.Free();
        memory_.Free();
    }

    /// Only a plan that has caught up has anything to check.
    void Validate(Scanner& scanner, Cell* row) const {
        if (!IsCurrent(scanner) || scanner.NeedsDates()) {
            return;
        }
        for (std::uint32_t position = 0; position < blocks_.Size() << shift_; ++position) {
            const std::uint32_t number = position >> shift_;
            Block block = blocks_[number];
            const Cell* const found = Probe(position, scanner, row);
            Ensure(number >= firstOccupied_ || (block.form != Form::Stale && block.count == 0),
                   "a plan passes over empty blocks alone");
            Ensure(block.form == Form::Stale ||
                       (block.form == Form::Runs ? RunsOf(number, block.count, scanner).Agrees(Offset(position), found)
                                                 : TableOf(block, scanner).Agrees(Offset(position), found)),
                   "a plan lists what a scan finds");
        }
    }

private:
    // What things cost, where scanning one position of a run costs 1.
    static constexpr std::size_t LookUpCost = 10;
    static constexpr std::size_t RecheckCost = 50;

    static constexpr std::uint32_t RetryAge = 48;
    static constexpr std::size_t MatchesForARun = 16; ///< Shorter runs cost more to enter than they save.
    static constexpr std::size_t ManyEdits = 96; ///< For each block. Listing its offsets anew then beats editing them.
    static constexpr std::size_t RecentSize = 512;
    static constexpr std::size_t MuchSmaller = 32;

    static std::uint32_t ShiftFor(const Scanner& scanner) noexcept {
        const Pool* const lead = scanner.LeadingPool();
        return Lesser(lead != nullptr ? lead->Memory().Shift() : PageShiftFor(1),
                      static_cast<std::uint32_t>(std::bit_width(2 * scanner.Extent() | 63U)));
    }

    [[nodiscard]] std::size_t BlocksFor(std::size_t extent) const noexcept {
        return (extent + BlockSize() - 1) >> shift_;
    }
    [[nodiscard]] std::uint32_t Offset(std::uint32_t position) const noexcept { return position & (BlockSize() - 1); }

    [[nodiscard]] RunList RunsOf(std::size_t block, std::uint16_t& count, const Scanner& scanner) const noexcept {
        return {memory_.Ranges(block), memory_.RunRows(block), count, memory_.RunCapacity(), scanner.Format()};
    }
    [[nodiscard]] RowTable TableOf(Block& block, const Scanner& scanner) const noexcept {
        return {memory_.Offsets(block.table),
                memory_.Bits(block.table),
                memory_.TableCells(block.table),
                BlockSize(),
                block.count,
                scanner.Format()};
    }

    /// The position's row, or null if it does not match.
    TROUPE_DETAIL_HOT static const Cell* Probe(std::uint32_t position, Scanner& scanner, Cell* row) noexcept {
        if (position >= scanner.Extent() || !scanner.Matches(position)) {
            return nullptr;
        }
        scanner.WriteRow(row);
        return row;
    }

    [[nodiscard]] std::uint64_t Backlog(const Scanner& scanner) const noexcept {
        std::uint64_t backlog = 0;
        for (std::uint32_t log = 0; log < versions_.Size(); ++log) {
            backlog += scanner.Log(log).Version() - versions_[log];
        }
        return backlog;
    }

    bool Reformat(const Scanner& scanner) noexcept {
        shift_ = ShiftFor(scanner);
        blocks_.Truncate();
        lookUps_ = 0;
        memory_.Reformat(scanner.Shape().Columns(), shift_, BlocksFor(scanner.Extent()));
        return versions_.TryResize(scanner.LogCount());
    }

    bool Fit(std::size_t extent) noexcept {
        const std::size_t wanted = BlocksFor(extent);
        while (blocks_.Size() > wanted) {
            Block last = blocks_.Pop();
            DropTable(last);
            lookUps_ -= last.lookUps;
        }
        if (blocks_.Size() == wanted) {
            return true;
        }
        firstOccupied_ = Lesser(firstOccupied_, static_cast<std::uint32_t>(blocks_.Size()));
        bool fits = memory_.TryHoldRuns(wanted) && blocks_.TryMakeRoom(wanted - blocks_.Size());
        while (fits && blocks_.Size() < wanted) {
            fits = blocks_.TryPush({});
        }
        return fits;
    }

    /// Whether the logs still have every change, and going through them beats scanning again. A log that fell short is
    /// lengthened for next time.
    bool MayReplay(const Scanner& scanner) noexcept {
        const std::uint64_t affordable = (scanner.Extent() + lookUps_ * LookUpCost) / RecheckCost + 4;
        bool reached = true;
        for (std::uint32_t log = 0; log < versions_.Size(); ++log) {
            if (ChangeLog& changes = scanner.Log(log); !changes.Reaches(versions_[log])) {
                changes.TryWiden(static_cast<std::size_t>(Lesser(changes.Version() - versions_[log], affordable / 2)));
                reached = false;
            }
        }
        return reached && Backlog(scanner) <= affordable;
    }

    void Replay(Scanner& scanner, Cell* row, WorkCounts& work) noexcept {
        const std::uint64_t backlog = Backlog(scanner);
        const std::uint32_t extent = scanner.Extent();
        const bool relist = backlog > ManyEdits * blocks_.Size();
        // An entity that is born or dies is in several logs. This small cache of positions drops most of the repeats.
        std::uint32_t recent[RecentSize];
        const std::size_t mask =
            Lesser<std::size_t>(std::bit_ceil(2 * static_cast<std::size_t>(backlog)), RecentSize) - 1;
        std::memset(recent, 0xFF, (mask + 1) * sizeof(std::uint32_t));
        for (std::uint32_t log = 0; log < versions_.Size(); ++log) {
            const ChangeLog& changes = scanner.Log(log);
            for (std::uint64_t version = versions_[log], end = changes.Version(); version != end;) {
                std::uint32_t positions[Window];
                std::uint32_t count = 0;
                for (const std::uint64_t stop = Lesser(end, version + Window); version != stop; ++version) {
                    const std::uint32_t position = positions[count] = scanner.PositionOf(log, changes[version]);
                    const bool repeated = Exchange(recent[position & mask], position) == position;
                    count += static_cast<std::uint32_t>(!repeated) & static_cast<std::uint32_t>(position < extent);
                }
                Recheck(positions, count, scanner, row, relist, work);
            }
        }
        for (std::size_t number = 0; relist && number < blocks_.Size(); ++number) {
            if (Block& block = blocks_[number]; block.form == Form::Table && block.age != 0) {
                TableOf(block, scanner).Relist();
            }
        }
    }

    void StartOver(Scanner& scanner, Cell* row, WorkCounts& work) noexcept {
        // A sorted pool leads however large it is. The matches are then found from a small pool's side.
        const Pool* rare = nullptr;
        for (std::uint32_t term = 0; term < scanner.Shape().termCount; ++term) {
            const BoundTerm& bound = scanner.Terms()[term];
            if (scanner.Shape().leader == Leader::BestTerm && bound.role == Role::Required &&
                bound.pool->Extent() * MuchSmaller < scanner.Extent() && bound.pool->GetJournal().Empty()) {
                rare = bound.pool;
            }
        }
        for (Block& block : blocks_) {
            block.form = rare != nullptr ? Form::Runs : Form::Stale;
            block.count = block.age = 0;
        }
        firstOccupied_ = 0;
        for (std::uint32_t position = 0; rare != nullptr && position < rare->Extent(); ++position) {
            const Owner owner = *rare->Owners(position);
            const std::uint32_t found = owner.IsLiving() ? scanner.LeadingPool()->Find(owner.Index()) : Absent;
            Recheck(&found, found != Absent ? 1 : 0, scanner, row, false, work);
        }
    }

    /// All are looked up before any is written down, so that the waits for memory overlap.
    void Recheck(const std::uint32_t* positions, std::uint32_t count, Scanner& scanner, Cell* row, bool relist,
                 WorkCounts& work) noexcept {
        const std::size_t columns = scanner.Shape().Columns();
        Cell* const cells = row + columns;
        const std::uint64_t matches = scanner.LookUp(positions, count, cells);
        for (std::uint32_t i = 0; i < count; ++i) {
            const bool found = (matches >> i & 1U) != 0;
            for (std::size_t column = 0; found && column < columns; ++column) {
                row[column] = cells[column * Window + i];
            }
            Set(positions[i], found ? row : nullptr, scanner, relist);
        }
        work.rechecked += count;
    }

    TROUPE_DETAIL_HOT void Set(std::uint32_t position, const Cell* found, const Scanner& scanner,
                               bool relist) noexcept {
        const std::uint32_t number = position >> shift_;
        Block& block = blocks_[number];
        firstOccupied_ = Lesser(firstOccupied_, number);
        if (block.form == Form::Table) {
            RowTable table = TableOf(block, scanner);
            if (TROUPE_DETAIL_RARELY(block.age == 0)) {
                table.MakeBits();
                block.age = 1;
            }
            if (const bool news = table.Set(Offset(position), found); !relist && news) {
                table.Toggle(Offset(position));
            }
        } else if (block.form == Form::Runs && !RunsOf(number, block.count, scanner).Set(Offset(position), found)) {
            block.form = Form::Stale;
        }
    }

    TROUPE_DETAIL_NOINLINE void Build(std::uint32_t number, Scanner& scanner, Cell* row) noexcept {
        Block& block = blocks_[number];
        const std::uint32_t begin = number << shift_;
        const std::uint32_t end = Lesser(begin + BlockSize(), scanner.Extent());
        const std::size_t before = scanner.LookUps();
        block.age = 0;
        if (FindRuns(number, end, scanner, row) ||
            (memory_.TryWiden(blocks_.Size()) && FindRuns(number, end, scanner, row))) {
            DropTable(block);
        } else if (block.form == Form::Table) {
            return;
        } else {
            Tabulate(block, begin, end, scanner);
        }
        lookUps_ -= block.lookUps;
        block.lookUps = static_cast<std::uint16_t>(Lesser<std::size_t>(scanner.LookUps() - before, 0xFFFF));
        lookUps_ += block.lookUps;
    }

    /// Makes the block one of runs, if they are few and long enough.
    bool FindRuns(std::uint32_t number, std::uint32_t end, Scanner& scanner, Cell* row) noexcept {
        const std::uint32_t begin = number << shift_;
        std::uint16_t count = 0;
        std::size_t matches = 0;
        RunList runs = RunsOf(number, count, scanner);
        for (std::uint32_t at = begin; (at = scanner.FindMatch(at, end)) < end;) {
            scanner.WriteRow(row);
            const std::uint32_t length = scanner.MeasureRun(at, end - at);
            if (!runs.Append(at - begin, at - begin + length, row)) {
                return false;
            }
            at += length;
            matches += length;
        }
        if (count > 4 + matches / MatchesForARun) {
            return false;
        }
        blocks_[number].form = Form::Runs;
        blocks_[number].count = count;
        return true;
    }

    void Tabulate(Block& block, std::uint32_t begin, std::uint32_t end, Scanner& scanner) noexcept {
        block.table = block.table != Absent ? block.table : memory_.TryTakeTable();
        if (block.table != Absent) {
            block.form = Form::Table;
            block.count = static_cast<std::uint16_t>(
                scanner.Gather(begin, end, memory_.Offsets(block.table), memory_.TableCells(block.table), BlockSize()));
        }
    }

    void DropTable(Block& block) noexcept {
        if (block.table != Absent) {
            memory_.GiveBackTable(Exchange(block.table, Absent));
        }
    }

    std::uint32_t shift_ = 0;
    std::uint32_t firstOccupied_ = 0; ///< Every block before it is known to be empty.
    Buffer<Block> blocks_;
    Buffer<std::uint64_t> versions_; ///< Of the logs, when it last caught up. Empty if it knows nothing.
    std::size_t lookUps_ = 0;        ///< The sum of the blocks'.
    PlanMemory memory_;
};

} // namespace troupe::detail
