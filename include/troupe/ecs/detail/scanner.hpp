#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "change_clock.hpp"
#include "change_log.hpp"
#include "entity_table.hpp"
#include "pool.hpp"
#include "query_spec.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The most positions that are looked up at once.
inline constexpr std::uint32_t Window = 64;

/// Finds a query's matches among the positions of its leader, as they are now. It only reads the registry, so threads
/// may each have one.
class Scanner : Pinned {
public:
    /// For a loop that begins now.
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the window is written before it is read
    TROUPE_DETAIL_INLINE Scanner(EntityTable& entities, const QueryShape& shape, BoundTerm* terms, Stamp now) noexcept
        : entities_(entities), terms_(terms), shape_(shape), leader_(ChooseLeader(shape, terms)),
          lead_(leader_ != Absent ? terms[leader_].pool : nullptr), began_(now),
          beganWithJournal_(lead_ != nullptr && !lead_->GetJournal().Empty()) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE const QueryShape& Shape() const noexcept { return shape_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE BoundTerm* Terms() const noexcept { return terms_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE RowFormat Format() const noexcept { return {shape_, terms_}; }

    /// `Absent` and null where the entity table leads.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t LeadingTerm() const noexcept { return leader_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE Pool* LeadingPool() const noexcept { return lead_; }

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Extent() const noexcept {
        return lead_ != nullptr ? lead_->Extent() : entities_.SlotCount();
    }

    /// The logs in which whatever changes the matches is written: each term's, then the entity table's if it leads.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t LogCount() const noexcept {
        return shape_.termCount + (lead_ == nullptr ? 1 : 0);
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE ChangeLog& Log(std::uint32_t log) const noexcept {
        return log < shape_.termCount ? terms_[log].pool->Log() : entities_.Log();
    }

    /// The leader's position that an entry of such a log concerns, or `Absent`.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t PositionOf(std::uint32_t log,
                                                                ChangeLog::Entry entry) const noexcept {
        return lead_ == nullptr ? entry.index : log == leader_ ? entry.position : lead_->Find(entry.index);
    }

    /// Whether what this loop must visit depends on when it began, so that no other loop's findings will do.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool NeedsDates() const noexcept {
        return lead_ != nullptr ? beganWithJournal_ || lead_->GetJournal().ReplacedAt() > began_
                                : entities_.LastReusedAt() > began_;
    }

    [[nodiscard]] bool IsJournaled(std::uint32_t position) const noexcept {
        return lead_ != nullptr && lead_->Owners(position)->IsJournaled();
    }

    /// Whether the loop visits this position.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool Matches(std::uint32_t position) noexcept {
        return Matches(WordAt(position), position);
    }

    /// The first position in [from, end) that the loop visits, or `end`.
    TROUPE_DETAIL_NOINLINE std::uint32_t FindMatch(std::uint32_t from, std::uint32_t end) noexcept {
        while (from < end) {
            std::uint32_t span = end - from;
            const Owner* const words = Words(from, span);
            std::uint32_t i = 0;
            while (i < span && !Matches(words[i], from + i)) {
                ++i;
                i += CountRefused(words + i, span - i);
            }
            scanned_ += i;
            if (i < span) {
                return from + i;
            }
            from += span;
        }
        return end;
    }

    /// The row of the latest match.
    TROUPE_DETAIL_INLINE void WriteRow(Cell* row) const noexcept {
        for (std::uint32_t term = shape_.FirstColumn(); term < shape_.fetchCount; ++term) {
            *row++ = terms_[term].position != Absent
                         ? static_cast<Cell>(terms_[term].pool->Address(terms_[term].position))
                         : nullptr;
        }
    }

    /// The length of the run that starts with the latest match, at `from`: matches that are neighbours in the leader,
    /// and in every fetched pool.
    TROUPE_DETAIL_NOINLINE std::uint32_t MeasureRun(std::uint32_t from, std::uint32_t limit) noexcept {
        for (std::uint32_t term = 0; term < shape_.fetchCount; ++term) {
            limit = terms_[term].position != Absent ? Lesser(limit, Ahead(terms_[term], terms_[term].position)) : limit;
        }
        const Owner* const words = Words(from, limit);
        // In growing steps, so that one term is not checked far past where another ends the run.
        std::uint32_t length = 0;
        for (std::uint32_t step = 32; length < limit; step *= 8) {
            const std::uint32_t wanted = Lesser(step, limit - length);
            const std::uint32_t found = CountContinuing(words + length, length, wanted);
            length += found;
            limit = found < wanted ? length : limit;
        }
        scanned_ += length;
        return Greater(length, 1U); // a journaled word agrees with none
    }

    /// Lists the matches in [from, end) that are not journaled, by their offsets from `from`, and writes the cell at
    /// each of those offsets in each column. Columns are `stride` apart. Returns how many there are.
    TROUPE_DETAIL_NOINLINE std::uint32_t Gather(std::uint32_t from, std::uint32_t end, std::uint16_t* offsets,
                                                Cell* cells, std::size_t stride) noexcept {
        std::uint32_t total = 0;
        for (std::uint32_t at = from, span = 0; at < end; at += span) {
            span = Lesser(end - at, Window);
            const Owner* const words = Words(at, span);
            total += Sift(words, span, at - from, offsets + total, cells, stride);
            if (HasLeadColumn()) {
                auto* const first = static_cast<Cell>(lead_->Address(at));
                const std::size_t size = lead_->Type().size;
                Cell* const column = cells + leader_ * stride + (at - from);
                for (std::size_t i = 0; i < span; ++i) {
                    column[i] = first + i * size;
                }
            }
        }
        scanned_ += end - from;
        return total;
    }

    /// The same for up to a window of positions from anywhere. Returns a bit for each that matches, by its place in the
    /// list, which is also its place in each column. Columns are `Window` apart.
    TROUPE_DETAIL_NOINLINE std::uint64_t LookUp(const std::uint32_t* positions, std::uint32_t count,
                                                Cell* cells) noexcept {
        for (std::uint32_t i = 0; i < count; ++i) {
            window_[i] = WordAt(positions[i]);
        }
        std::uint16_t places[Window];
        std::uint64_t matches = 0;
        for (std::uint32_t i = 0, kept = Sift(window_, count, 0, places, cells, Window); i < kept; ++i) {
            matches |= std::uint64_t{1} << places[i];
            if (HasLeadColumn()) {
                cells[leader_ * Window + places[i]] = static_cast<Cell>(lead_->Address(positions[places[i]]));
            }
        }
        return matches;
    }

    /// Whether an entity was left out for want of a required component.
    [[nodiscard]] bool SawIncomplete() const noexcept { return sawIncomplete_; }
    void ForgetIncompleteSince(bool saw) noexcept { sawIncomplete_ = saw; }

    [[nodiscard]] std::size_t Scanned() const noexcept { return scanned_; }
    [[nodiscard]] std::size_t LookUps() const noexcept { return lookUps_; }

private:
    [[nodiscard]] TROUPE_DETAIL_INLINE Owner WordAt(std::uint32_t position) const noexcept {
        return lead_ != nullptr ? *lead_->Owners(position) : entities_.OwnerAt(position, began_);
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool HasLeadColumn() const noexcept {
        return shape_.leader == Leader::BestTerm && leader_ < shape_.fetchCount;
    }

    /// The leader's words from a position on. It shortens `span` to as many as there are.
    TROUPE_DETAIL_INLINE const Owner* Words(std::uint32_t from, std::uint32_t& span) noexcept {
        if (lead_ != nullptr) {
            span = Lesser(span, lead_->Memory().LeftInPage(from));
            return lead_->Owners(from);
        }
        span = Lesser(span, Window);
        for (std::uint32_t i = 0; i < span; ++i) {
            window_[i] = entities_.OwnerAt(from + i, began_);
        }
        return window_;
    }

    /// How many words can be read in a term's pool from this position.
    static std::uint32_t Ahead(const BoundTerm& term, std::uint32_t position) noexcept {
        return Lesser(term.pool->Memory().LeftInPage(position), term.pool->Extent() - position);
    }

    TROUPE_DETAIL_INLINE bool Matches(Owner word, std::uint32_t position) noexcept {
        if (TROUPE_DETAIL_RARELY(word.IsJournaled())) {
            const Journal::Entry& entry = lead_->GetJournal()[word];
            position = entry.IsSeenBy(began_) ? lead_->Find(entry.owner.Index()) : Absent;
            word = position != Absent ? lead_->OwnerOf(position) : word;
        }
        return word.IsVisible(shape_.skip) && Resolve(word.Index(), position);
    }

    TROUPE_DETAIL_INLINE bool Resolve(std::uint32_t index, std::uint32_t leadPosition) noexcept {
        for (std::uint32_t term = 0; term < shape_.termCount; ++term) {
            BoundTerm& bound = terms_[term];
            bound.position = term == leader_ ? leadPosition : bound.pool->Find(index);
            if (bound.role == (bound.position == Absent ? Role::Required : Role::Excluded)) {
                sawIncomplete_ = sawIncomplete_ || bound.position == Absent;
                refuser_ = &bound;
                return false;
            }
        }
        return true;
    }

    /// How many of these words, from the first on, are visible and of entities that are in the pool, or are not.
    std::uint32_t CountAlike(const Owner* words, std::uint32_t count, const Pool& pool, bool present) noexcept {
        const SparseIndex::Reader sparse = pool.Index();
        const Owner::Flags skip = shape_.skip;
        std::uint32_t i = 0;
        while (i < count && words[i].IsVisible(skip) && (sparse.Find(words[i].Index()) != Absent) == present) {
            ++i;
        }
        lookUps_ += i;
        return i;
    }

    /// How many of these are hidden, or fail the term that last refused one. In a tidy pool like entities lie together,
    /// so this passes over a whole group quickly.
    std::uint32_t CountRefused(const Owner* words, std::uint32_t count) noexcept {
        const std::uint32_t hidden = Owner::CountHidden(words, count, shape_.skip);
        return refuser_ == nullptr ? hidden
                                   : hidden + CountAlike(words + hidden, count - hidden, *refuser_->pool,
                                                         refuser_->role != Role::Required);
    }

    /// How many of `count` words, which are `offset` into a run, continue it.
    std::uint32_t CountContinuing(const Owner* words, std::uint32_t offset, std::uint32_t count) noexcept {
        bool compared = false;
        for (std::uint32_t term = 0; term < shape_.fetchCount; ++term) {
            if (const BoundTerm& bound = terms_[term]; term != leader_ && bound.position != Absent) {
                count = Owner::CountAgreeing(words, bound.pool->Owners(bound.position) + offset, count, shape_.skip);
                compared = true;
            }
        }
        count = compared ? count : Owner::CountAgreeing(words, words, count, shape_.skip);
        for (std::uint32_t term = 0; term < shape_.termCount && count != 0; ++term) {
            const BoundTerm& bound = terms_[term];
            if (bound.position == Absent) {
                count = bound.pool->Count() != 0 ? CountAlike(words, count, *bound.pool, false) : count;
            } else if (term >= shape_.fetchCount && term != leader_) {
                count = CountPresent(words, count, bound);
            }
        }
        return count;
    }

    /// A filter need not be in step with the leader, but is quicker to check where it is.
    std::uint32_t CountPresent(const Owner* words, std::uint32_t count, const BoundTerm& term) noexcept {
        const std::uint32_t position = term.pool->Find(words[0].Index());
        const std::uint32_t inStep = position == Absent ? 0
                                                        : Owner::CountAgreeing(words, term.pool->Owners(position),
                                                                               Lesser(count, Ahead(term, position)), 0);
        return inStep + CountAlike(words + inStep, count - inStep, *term.pool, true);
    }

    /// Finds the matches among a window of words, and all but the leader's cells: a term at a time, with no branch that
    /// depends on the data.
    std::uint32_t Sift(const Owner* words, std::uint32_t span, std::uint32_t firstOffset, std::uint16_t* offsets,
                       Cell* cells, std::size_t stride) noexcept {
        std::uint32_t indices[Window];
        std::uint32_t count = 0;
        const Owner::Flags skip = shape_.skip;
        for (std::uint32_t i = 0; i < span; ++i) {
            indices[count] = words[i].Index();
            offsets[count] = static_cast<std::uint16_t>(firstOffset + i);
            count += words[i].IsVisible(skip) ? 1U : 0U;
        }
        for (std::uint32_t term = shape_.termCount; term-- > 0;) { // filters first, so that fewer rows are written
            Cell* const column =
                term != leader_ && term < shape_.fetchCount ? cells + (term - shape_.FirstColumn()) * stride : nullptr;
            count = term != leader_ ? Sift(terms_[term], indices, offsets, count, column) : count;
        }
        return count;
    }

    /// Keeps the entities that pass a term, and writes its column if it has one.
    std::uint32_t Sift(const BoundTerm& term, std::uint32_t* indices, std::uint16_t* offsets, std::uint32_t count,
                       Cell* column) noexcept {
        const SparseIndex::Reader sparse = term.pool->Index();
        const Pages::Reader pages = term.pool->Memory().Read();
        const Role role = term.role;
        std::uint32_t kept = 0;
        const auto keepIf = [&](std::uint32_t i, bool passes) {
            indices[kept] = indices[i];
            offsets[kept] = offsets[i];
            kept += passes ? 1U : 0U;
        };
        if (role == Role::Optional) {
            for (; kept < count; ++kept) {
                const std::uint32_t position = sparse.Find(indices[kept]);
                column[offsets[kept]] = position != Absent ? pages.Address(position) : nullptr;
            }
        } else if (column == nullptr || term.pool->Count() == 0) {
            for (std::uint32_t i = 0; i < count; ++i) {
                keepIf(i, (sparse.Find(indices[i]) != Absent) == (role == Role::Required));
            }
        } else {
            // Until the first that lacks it, there is nothing to close up.
            for (std::uint32_t position = 0; kept < count && (position = sparse.Find(indices[kept])) != Absent;
                 ++kept) {
                column[offsets[kept]] = pages.Address(position);
            }
            for (std::uint32_t i = kept; i < count; ++i) {
                const std::uint32_t position = sparse.Find(indices[i]);
                const std::uint32_t lacking = position >> 31U; // only `Absent` has this bit
                column[offsets[i]] = pages.Address(position & (lacking - 1));
                keepIf(i, lacking == 0);
            }
        }
        lookUps_ += count;
        sawIncomplete_ = sawIncomplete_ || (role == Role::Required && kept != count);
        return kept;
    }

    EntityTable& entities_;
    BoundTerm* const terms_;
    const QueryShape shape_;
    const std::uint32_t leader_;
    Pool* const lead_;
    const Stamp began_;
    const bool beganWithJournal_;
    bool sawIncomplete_ = false;
    const BoundTerm* refuser_ = nullptr;
    std::size_t scanned_ = 0;
    std::size_t lookUps_ = 0;
    Owner window_[Window];
};

} // namespace troupe::detail
