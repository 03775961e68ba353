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

    /// For a copy of a loop. `terms` is a copy of its terms.
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the window is written before it is read
    Scanner(const Scanner& other, BoundTerm* terms) noexcept
        : entities_(other.entities_), terms_(terms), shape_(other.shape_), leader_(other.leader_), lead_(other.lead_),
          began_(other.began_), beganWithJournal_(other.beganWithJournal_) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE const QueryShape& Shape() const noexcept { return shape_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE BoundTerm* Terms() const noexcept { return terms_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE RowFormat Format() const noexcept { return {shape_, terms_}; }

    /// `Absent` and null where the entity table leads.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t LeadingTerm() const noexcept { return leader_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE Pool* LeadingPool() const noexcept { return lead_; }

    [[nodiscard]] TROUPE_DETAIL_HOT std::uint32_t Extent() const noexcept {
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

    [[nodiscard]] bool IsJournaled(std::uint32_t position) const noexcept;

    /// Whether the loop visits this position.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool Matches(std::uint32_t position) noexcept {
        return Matches(WordAt(position), position);
    }

    /// The first position in [from, end) that the loop visits, or `end`.
    std::uint32_t FindMatch(std::uint32_t from, std::uint32_t end) noexcept;

    /// The row of the latest match.
    TROUPE_DETAIL_HOT void WriteRow(Cell* row) const noexcept {
        for (std::uint32_t term = shape_.FirstColumn(); term < shape_.fetchCount; ++term) {
            *row++ = terms_[term].position != Absent
                         ? static_cast<Cell>(terms_[term].pool->Address(terms_[term].position))
                         : nullptr;
        }
    }

    /// The length of the run that starts with the latest match, at `from`: matches that are neighbours in the leader,
    /// and in every fetched pool.
    std::uint32_t MeasureRun(std::uint32_t from, std::uint32_t limit) noexcept;

    /// Lists the matches in [from, end) that are not journaled, by their offsets from `from`, and writes the cell at
    /// each of those offsets in each column. Columns are `stride` apart. Returns how many there are.
    std::uint32_t Gather(std::uint32_t from, std::uint32_t end, std::uint16_t* offsets, Cell* cells,
                         std::size_t stride) noexcept;

    /// The same for up to a window of positions from anywhere. Returns a bit for each that matches, by its place in the
    /// list, which is also its place in each column. Columns are `Window` apart.
    std::uint64_t LookUp(const std::uint32_t* positions, std::uint32_t count, Cell* cells) noexcept;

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
    TROUPE_DETAIL_HOT const Owner* Words(std::uint32_t from, std::uint32_t& span) noexcept {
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
    static std::uint32_t Ahead(const BoundTerm& term, std::uint32_t position) noexcept;

    TROUPE_DETAIL_HOT bool Matches(Owner word, std::uint32_t position) noexcept {
        if (TROUPE_DETAIL_RARELY(word.IsJournaled())) {
            const Journal::Entry& entry = lead_->GetJournal()[word];
            position = entry.IsSeenBy(began_) ? lead_->Find(entry.owner.Index()) : Absent;
            word = position != Absent ? lead_->OwnerOf(position) : word;
        }
        return word.IsVisible(shape_.skip) && Resolve(word.Index(), position);
    }

    TROUPE_DETAIL_HOT bool Resolve(std::uint32_t index, std::uint32_t leadPosition) noexcept {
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
    std::uint32_t CountAlike(const Owner* words, std::uint32_t count, const Pool& pool, bool present) noexcept;

    /// How many of these are hidden, or fail the term that last refused one. In a tidy pool like entities lie together,
    /// so this passes over a whole group quickly.
    std::uint32_t CountRefused(const Owner* words, std::uint32_t count) noexcept;

    /// How many of `count` words, which are `offset` into a run, continue it.
    std::uint32_t CountContinuing(const Owner* words, std::uint32_t offset, std::uint32_t count) noexcept;

    /// A filter need not be in step with the leader, but is quicker to check where it is.
    std::uint32_t CountPresent(const Owner* words, std::uint32_t count, const BoundTerm& term) noexcept;

    /// Finds the matches among a window of words, and all but the leader's cells: a term at a time, with no branch that
    /// depends on the data.
    std::uint32_t Sift(const Owner* words, std::uint32_t span, std::uint32_t firstOffset, std::uint16_t* offsets,
                       Cell* cells, std::size_t stride) noexcept;

    /// Keeps the entities that pass a term, and writes its column if it has one.
    std::uint32_t Sift(const BoundTerm& term, std::uint32_t* indices, std::uint16_t* offsets, std::uint32_t count,
                       Cell* column) noexcept;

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

#if TROUPE_DETAIL_DEFINITIONS
#include "scanner.ipp"
#endif
