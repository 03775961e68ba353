#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "change_clock.hpp"
#include "pool.hpp"
#include "query.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace troupe::detail {

/// Walks the leading pool of a query and cuts it into stretches. It only reads, so threads may share the query.
class Scanner {
public:
    Scanner() = default;

    /// `positions` has room for `Window` values for each term. `began` is when the loop began.
    Scanner(const Query& query, std::uint32_t leader, Stamp began, std::uint32_t* positions) noexcept
        : pools_(query.pools.begin()), terms_(query.spec->terms), termCount_(query.spec->termCount),
          skip_(query.spec->skip | Owner::Special), leader_(leader), began_(began), positions_(positions) {}

    /// Finds the first stretch in [from, end), of at most `reach` places. False if there is none.
    /// The columns of a scattered stretch are `Window` apart.
    TROUPE_DETAIL_NOINLINE bool Next(std::uint32_t from, std::uint32_t end, std::uint32_t reach,
                                     Stretch& stretch) noexcept {
        Pool& lead = *pools_[leader_];
        while (from < end) {
            const std::uint32_t* const owners = lead.pages.Owners(from);
            const std::uint32_t left = Lesser(lead.pages.LeftInPage(from), end - from);
            std::uint32_t i = 0;
            while (i < left && !Starts(owners[i], from + i)) {
                ++i;
                i += CountRefused(owners + i, left - i);
            }
            from += i;
            if (i < left) {
                stretch = Measure(owners + i, from, Lesser(left - i, reach));
                return true;
            }
        }
        return false;
    }

    /// Whether an entity was left out for want of a required component.
    [[nodiscard]] bool SawIncomplete() const noexcept { return sawIncomplete_; }

private:
    static constexpr std::uint32_t LongRun = 12; ///< Shorter runs cost more to enter than they save.

    /// Whether the loop visits this place. If so, the positions of its components are recorded.
    TROUPE_DETAIL_INLINE bool Starts(std::uint32_t word, std::uint32_t position) noexcept {
        if ((word & skip_) == 0) {
            return Resolve(word & IndexMask, position);
        }
        if (!Owner::IsNoted(word)) {
            return false;
        }
        Pool& lead = *pools_[leader_];
        const Pool::Note& note = lead.NoteOf(word);
        const std::uint32_t present = lead.Find(note.owner & IndexMask);
        return note.filled <= began_ && (note.replaced == Stamp{} || note.replaced > began_) && present != Absent &&
               (lead.OwnerOf(present) & skip_) == 0 && Resolve(note.owner & IndexMask, present);
    }

    TROUPE_DETAIL_INLINE bool Resolve(std::uint32_t index, std::uint32_t leadPosition) noexcept {
        for (std::uint32_t term = 0; term < termCount_; ++term) {
            const std::uint32_t position = term == leader_ ? leadPosition : pools_[term]->Find(index);
            if (terms_[term].role == (position == Absent ? Role::Required : Role::Excluded)) {
                sawIncomplete_ = sawIncomplete_ || position == Absent;
                refuser_ = term;
                return false;
            }
            positions_[term] = position;
        }
        return true;
    }

    /// How many of these places are empty or fail the term that last refused one. In an ordered pool, like entities
    /// lie together, so this passes over a whole group quickly.
    [[nodiscard]] std::uint32_t CountRefused(const std::uint32_t* owners, std::uint32_t count) const noexcept {
        std::uint32_t i = 0;
        while (i < count && Owner::IsHole(owners[i])) {
            ++i;
        }
        if (refuser_ != Absent) {
            const SparseIndex::Reader sparse = pools_[refuser_]->sparse.Read();
            const bool required = terms_[refuser_].role == Role::Required;
            while (i < count && owners[i] < Owner::Special &&
                   (sparse.Find(owners[i] & IndexMask) == Absent) == required) {
                ++i;
            }
        }
        return i;
    }

    Stretch Measure(const std::uint32_t* owners, std::uint32_t from, std::uint32_t limit) noexcept {
        if (Owner::IsNoted(owners[0])) {
            return {from, from + 1, 1, Stretch::Kind::Noted, 0};
        }
        const std::uint32_t length = limit == 1 ? 1 : RunLength(owners, limit);
        // One stray entity should not cost the long run behind it, so give up on runs only after several short ones.
        shortRuns_ = length >= LongRun || length == limit ? 0 : Lesser(shortRuns_ + 1, 6U);
        if (shortRuns_ < 3) {
            return {from, from + length, length, Stretch::Kind::Run, 0};
        }
        return Gather(owners, from, Lesser(limit, Window >> (6 - shortRuns_)));
    }

    std::uint32_t RunLength(const std::uint32_t* owners, std::uint32_t limit) const noexcept {
        for (std::uint32_t term = 0; term < termCount_; ++term) {
            if (positions_[term] != Absent) {
                const Pool& pool = *pools_[term];
                limit =
                    Lesser(limit, Lesser(pool.pages.LeftInPage(positions_[term]), pool.Extent() - positions_[term]));
            }
        }
        // In growing steps, so that one term is not checked far past where another ends the run.
        std::uint32_t length = 0;
        for (std::uint32_t step = 32; length < limit; step *= 4) {
            const std::uint32_t wanted = Lesser(step, limit - length);
            const std::uint32_t found = Agreeing(owners, length, wanted);
            length += found;
            if (found < wanted) {
                break;
            }
        }
        return Greater(length, 1U);
    }

    /// How many of `count` places, from `offset` into the run, continue it.
    std::uint32_t Agreeing(const std::uint32_t* owners, std::uint32_t offset, std::uint32_t count) const noexcept {
        const std::uint32_t* const lead = owners + offset;
        bool compared = false;
        for (std::uint32_t term = 0; term < termCount_; ++term) {
            if (term != leader_ && positions_[term] != Absent) {
                count = CommonPrefix(lead, pools_[term]->pages.Owners(positions_[term]) + offset, count);
                compared = true;
            }
        }
        count = compared ? count : CommonPrefix(lead, lead, count);
        for (std::uint32_t term = 0; term < termCount_; ++term) {
            const Pool& pool = *pools_[term];
            if (positions_[term] == Absent && pool.Count() != 0) {
                const SparseIndex::Reader sparse = pool.sparse.Read();
                std::uint32_t i = 0;
                while (i < count && sparse.Find(lead[i] & IndexMask) == Absent) {
                    ++i;
                }
                count = i;
            }
        }
        return count;
    }

    std::uint32_t CommonPrefix(const std::uint32_t* lead, const std::uint32_t* other,
                               std::uint32_t count) const noexcept {
        constexpr std::uint32_t identity = Owner::Special | IndexMask;
        constexpr std::uint64_t twice = 0x100000001U;
        const std::uint32_t skip = skip_;
        std::size_t i = 0;
        for (; i + 16 <= count; i += 16) {
            std::uint64_t differences = 0;
            std::uint64_t flags = 0;
            for (std::size_t j = 0; j < 16; j += 2) {
                std::uint64_t a = 0;
                std::uint64_t b = 0;
                std::memcpy(&a, lead + i + j, sizeof a);
                std::memcpy(&b, other + i + j, sizeof b);
                differences |= a ^ b;
                flags |= a;
            }
            if (((differences & (identity * twice)) | (flags & (skip * twice))) != 0) {
                break;
            }
        }
        while (i < count && (((lead[i] ^ other[i]) & identity) | (lead[i] & skip)) == 0) {
            ++i;
        }
        return static_cast<std::uint32_t>(i);
    }

    /// Looks up a window of entities one term at a time, with no branch that depends on the data.
    Stretch Gather(const std::uint32_t* owners, std::uint32_t from, std::uint32_t span) noexcept {
        if (pools_[leader_]->HasNotes()) {
            for (std::uint32_t i = 1; i < span; ++i) {
                span = Owner::IsNoted(owners[i]) ? i : span;
            }
        }
        std::uint32_t indices[Window];
        const std::uint32_t count = ListVisited(owners, from, span, indices);
        std::uint32_t refused = 0; // the top bit, which only `Absent` has
        for (std::uint32_t term = 0; term < termCount_; ++term) {
            if (term != leader_) {
                refused |= LookUp(term, indices, count);
            }
        }
        return {from, from + span, (refused >> 31U) != 0 ? DropRefused(count) : count, Stretch::Kind::Scattered, 0};
    }

    std::uint32_t ListVisited(const std::uint32_t* owners, std::uint32_t from, std::uint32_t span,
                              std::uint32_t* indices) noexcept {
        std::uint32_t* const column = Column(leader_);
        const std::uint32_t skip = skip_;
        std::uint32_t flags = 0;
        for (std::uint32_t i = 0; i < span; ++i) {
            flags |= owners[i];
            indices[i] = owners[i] & IndexMask;
            column[i] = from + i;
        }
        if ((flags & skip) == 0) {
            return span;
        }
        std::uint32_t count = 0;
        for (std::uint32_t i = 0; i < span; ++i) {
            indices[count] = indices[i];
            column[count] = from + i;
            count += (owners[i] & skip) == 0 ? 1U : 0U;
        }
        return count;
    }

    std::uint32_t LookUp(std::uint32_t term, const std::uint32_t* indices, std::uint32_t count) noexcept {
        const SparseIndex::Reader sparse = pools_[term]->sparse.Read();
        const Role role = terms_[term].role;
        const std::uint32_t flip = role == Role::Excluded ? Absent : 0;
        std::uint32_t* const column = Column(term);
        std::uint32_t refused = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t position = sparse.Find(indices[i]) ^ flip;
            column[i] = position;
            refused |= position;
        }
        sawIncomplete_ = sawIncomplete_ || (role == Role::Required && (refused >> 31U) != 0);
        return role == Role::Optional ? 0 : refused;
    }

    std::uint32_t DropRefused(std::uint32_t count) noexcept {
        std::uint32_t refused[Window] = {};
        for (std::uint32_t term = 0; term < termCount_; ++term) {
            const std::uint32_t* const column = Column(term);
            for (std::uint32_t i = 0, n = terms_[term].role == Role::Optional ? 0 : count; i < n; ++i) {
                refused[i] |= column[i];
            }
        }
        std::uint32_t kept = 0;
        for (std::uint32_t term = 0; term < termCount_; ++term) {
            if (terms_[term].role != Role::Excluded) {
                std::uint32_t* const column = Column(term);
                kept = 0;
                for (std::uint32_t i = 0; i < count; ++i) {
                    column[kept] = column[i];
                    kept += 1 - (refused[i] >> 31U);
                }
            }
        }
        return kept;
    }

    [[nodiscard]] std::uint32_t* Column(std::uint32_t term) const noexcept {
        return positions_ + std::size_t{term} * Window;
    }

    Pool* const* pools_ = nullptr;
    const Term* terms_ = nullptr;
    std::uint32_t termCount_ = 0;
    std::uint32_t skip_ = 0;
    std::uint32_t leader_ = 0;
    std::uint32_t shortRuns_ = 0;
    std::uint32_t refuser_ = Absent;
    Stamp began_{};
    std::uint32_t* positions_ = nullptr;
    bool sawIncomplete_ = false;
};

} // namespace troupe::detail
