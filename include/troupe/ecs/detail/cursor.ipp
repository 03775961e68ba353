#pragma once

#include "cursor.hpp"

#include "plan.hpp"

#include <cstring>

namespace troupe::detail {

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE Cursor::Cursor(World& target, const QuerySpec& spec, BoundTerm* terms,
                                                         Cell* rows)
    // In a frozen registry other threads may be here too, so nothing that is shared is touched.
    : Cursor(target, target.gate.frozen == nullptr ? &target.queries.Assure(spec) : nullptr, spec, terms, rows) {}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE Cursor::Cursor(World& target, Query& query, BoundTerm* terms,
                                                         Cell* rows) noexcept
    : Cursor(target, &query, query.Shape(), query.CopyTerms(terms), rows) {}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE Cursor::~Cursor() noexcept(false) {
    if (holds_) {
        world.work.scanned += scanner_.Scanned();
        world.work.batches += batches_;
        query_ != nullptr ? query_->EndLoop() : void();
        scanner_.LeadingPool() != nullptr ? scanner_.LeadingPool()->EndLoop() : world.entities.EndLoop();
        world.gate.Leave();
    }
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE bool Cursor::Next(std::uint32_t done) noexcept {
    if (TROUPE_DETAIL_RARELY(world.clock.now != seen_)) {
        HeedChanges(done);
    }
    if (done < batch.count) {
        batch.first = done;
        return true;
    }
    batch.first = 0;
    if (run_ != lastRun_) {
        batch.cells += scanner_.Shape().Columns();
        Present(*++run_);
        return true;
    }
    return Advance();
}

TROUPE_DETAIL_ONCE void Cursor::Narrow(std::uint32_t begin, std::uint32_t end) noexcept {
    TROUPE_DETAIL_ASSERT(end <= end_);
    next_ = begin;
    scanTo_ = end_ = end;
}

TROUPE_DETAIL_ONCE void Cursor::NarrowTo(EntityId id) noexcept {
    const Pool* const lead = scanner_.LeadingPool();
    const std::uint32_t position = !world.entities.IsAlive(id) ? Absent
                                   : lead != nullptr           ? lead->Find(id.GetIndex())
                                                               : id.GetIndex();
    position != Absent ? Narrow(position, position + 1) : Narrow(0, 0);
}

TROUPE_DETAIL_ONCE EntityId Cursor::IdIfPresent(std::uint32_t element) const noexcept {
    const std::uint32_t position = batch.begin + batch.Offset(element);
    const Pool* const lead = scanner_.LeadingPool();
    if (lead == nullptr) {
        return world.entities.IdAt(position);
    }
    const Owner owner = lead->OwnerOf(position);
    return owner.IsLiving() ? world.entities.IdAt(owner.Index()) : EntityId();
}

TROUPE_DETAIL_ONCE Cursor::Cursor(World& target, Query* query, const QueryShape& shape, BoundTerm* terms,
                                  Cell* rows) noexcept
    : world(target), seen_(target.clock.now), query_(query), rows_(rows), holds_(target.gate.frozen == nullptr),
      scanner_(target.entities, shape, terms, seen_) {
    end_ = scanner_.Extent();
    NoteVersions();
    Begin();
}

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the offsets are written before they are read
TROUPE_DETAIL_ONCE Cursor::Cursor(const Cursor& other, BoundTerm* terms, Cell* rows) noexcept
    : world(other.world), batch(other.batch), seen_(other.seen_), run_(other.run_), lastRun_(other.lastRun_),
      query_(world.gate.frozen == nullptr ? other.query_ : nullptr), rows_(rows), blockBegin_(other.blockBegin_),
      next_(other.next_), scanTo_(other.scanTo_), end_(other.end_), reach_(other.reach_),
      entitiesVersion_(other.entitiesVersion_), journaledOwner_(other.journaledOwner_),
      holds_(world.gate.frozen == nullptr), scanner_(other.scanner_, terms) {
    for (std::uint32_t term = 0; term < scanner_.Shape().termCount; ++term) {
        terms[term] = other.scanner_.Terms()[term];
    }
    // What the batch has of the plan stays as it is while there are two loops. The rest is in the other cursor.
    if (batch.cells == other.rows_) {
        std::memcpy(static_cast<void*>(rows), static_cast<const void*>(other.rows_),
                    Columns() * (batch.offsets != nullptr ? Window : 1) * sizeof(Cell));
        batch.cells = rows;
    }
    if (batch.offsets == other.offsets_) {
        batch.offsets = static_cast<std::uint16_t*>(std::memcpy(offsets_, other.offsets_, sizeof offsets_));
    }
    if (batch.owners == &other.journaledOwner_) {
        batch.owners = &journaledOwner_;
    }
    Begin();
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE BoundTerm* Cursor::Bind(World& target, const QuerySpec& spec, BoundTerm* terms) {
    for (std::uint32_t term = 0; term < spec.shape.termCount; ++term) {
        terms[term] = {&target.pools.Assure(*spec.terms[term].type), spec.terms[term].role};
    }
    return terms;
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void Cursor::HeedChanges(std::uint32_t done) noexcept {
    // Only a loop of update hooks leaves out what is dormant. A hook that is watched has advanced the clock.
    if (TROUPE_DETAIL_RARELY(world.gate.calls.IsWatching()) && (scanner_.Shape().skip & Owner::Dormant) != 0) {
        world.gate.calls.End();
    }
    const std::uint32_t resume = done != 0 ? batch.begin + batch.Offset(done - 1) + 1 : next_;
    if (resume < next_ && HasChanged(resume, next_)) {
        scanTo_ = Greater(scanTo_, next_);
        next_ = resume;
        batch.count = 0;
        run_ = lastRun_;
        reach_ = 1; // one such change foretells another, so look ahead only as far as they stay away
    }
    NoteVersions();
    seen_ = world.clock.now;
    caughtUp_ = false;
}

TROUPE_DETAIL_ONCE bool Cursor::HasChanged(std::uint32_t begin, std::uint32_t end) noexcept {
    for (std::uint32_t log = 0; log < scanner_.LogCount(); ++log) {
        const ChangeLog& changes = scanner_.Log(log);
        std::uint64_t version = VersionOf(log);
        if (changes.Version() - version > FewChanges || !changes.Reaches(version)) {
            return true;
        }
        for (; version != changes.Version(); ++version) {
            // A position that was filled under this loop had no match, and has none.
            if (const std::uint32_t position = scanner_.PositionOf(log, changes[version]);
                position >= begin && position < end && (scanner_.NeedsDates() || !scanner_.IsJournaled(position))) {
                return true;
            }
        }
    }
    return false;
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE bool Cursor::Advance() noexcept {
    while (next_ < end_) {
        if (next_ < scanTo_ ? Scan() : EnterBlock()) {
            return true;
        }
    }
    batch.count = 0;
    return false;
}

TROUPE_DETAIL_ONCE bool Cursor::EnterBlock() noexcept {
    if (query_ == nullptr || (!caughtUp_ && !CatchUp())) {
        scanTo_ = end_;
        return false;
    }
    Plan& plan = query_->PlanFor(scanner_);
    const std::uint32_t number = plan.Seek(next_ >> plan.Shift());
    const std::uint32_t blockEnd = (number + 1) << plan.Shift();
    next_ = blockBegin_ = number << plan.Shift();
    if (next_ >= end_) {
        return false;
    }
    if (query_->HasOneLoop()) {
        plan.Prepare(number, scanner_, rows_);
    }
    const Plan::Block& block = plan[number];
    if (block.form == Plan::Form::Stale || (blockEnd > end_ && scanner_.Extent() > end_)) {
        scanTo_ = Lesser(blockEnd, end_);
        return false;
    }
    next_ = Lesser(blockEnd, end_);
    if (block.count == 0) {
        return false;
    }
    if (block.form == Plan::Form::Table) {
        batch.cells = plan.Memory().TableCells(block.table);
        batch.stride = plan.BlockSize();
        Present(blockBegin_, block.count, plan.Memory().Offsets(block.table));
    } else {
        run_ = plan.Memory().Ranges(number);
        lastRun_ = run_ + block.count - 1;
        batch.cells = plan.Memory().RunRows(number);
        Present(*run_);
    }
    return true;
}

TROUPE_DETAIL_ONCE bool Cursor::CatchUp() noexcept {
    Plan& plan = query_->PlanFor(scanner_);
    const bool saw = scanner_.SawIncomplete();
    caughtUp_ = !scanner_.NeedsDates() &&
                (plan.IsCurrent(scanner_) || (query_->HasOneLoop() && plan.CatchUp(scanner_, rows_, world.work)));
    if (next_ != 0) {
        scanner_.ForgetIncompleteSince(saw); // it may have been of an entity that has had its turn
    }
    return caughtUp_;
}

TROUPE_DETAIL_ONCE bool Cursor::Scan() noexcept {
    const std::uint32_t from = next_ = scanner_.FindMatch(next_, scanTo_);
    if (from == scanTo_) {
        return false;
    }
    const std::uint32_t limit = Lesser(scanTo_ - from, reach_);
    const std::uint32_t length = scanner_.MeasureRun(from, limit);
    reach_ = Lesser(reach_ * 8, FullReach);
    batch.cells = rows_;
    // One stray entity should not cost the long run behind it, so give up on runs only after several short ones.
    shortRuns_ = length >= LongRun || length == limit ? 0 : shortRuns_ + 1;
    if (shortRuns_ > 2 && !scanner_.IsJournaled(from)) {
        next_ = WindowEnd(from, limit);
        Present(from, scanner_.Gather(from, next_, offsets_, rows_, Window), offsets_);
        batch.stride = Window;
        return true;
    }
    scanner_.WriteRow(rows_);
    next_ = from + length;
    Present(from, length, nullptr);
    if (scanner_.IsJournaled(from)) {
        const std::uint32_t present = scanner_.Terms()[scanner_.LeadingTerm()].position;
        journaledOwner_ = scanner_.LeadingPool()->OwnerOf(present);
        batch.owners = &journaledOwner_;
        batch.lead = scanner_.LeadingPool()->Address(present);
    }
    return true;
}

TROUPE_DETAIL_ONCE std::uint32_t Cursor::WindowEnd(std::uint32_t from, std::uint32_t limit) const noexcept {
    const Pool* const lead = scanner_.LeadingPool();
    std::uint32_t end = from + Lesser(Lesser(limit, Window), lead != nullptr ? lead->Memory().LeftInPage(from) : limit);
    for (std::uint32_t at = scanner_.NeedsDates() ? from : end; at < end; ++at) {
        end = scanner_.IsJournaled(at) ? at : end;
    }
    return end;
}

} // namespace troupe::detail
