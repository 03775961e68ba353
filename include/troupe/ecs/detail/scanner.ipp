#pragma once

#include "scanner.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE bool Scanner::IsJournaled(std::uint32_t position) const noexcept {
    return lead_ != nullptr && lead_->Owners(position)->IsJournaled();
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE std::uint32_t Scanner::FindMatch(std::uint32_t from,
                                                                           std::uint32_t end) noexcept {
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

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE std::uint32_t Scanner::MeasureRun(std::uint32_t from,
                                                                            std::uint32_t limit) noexcept {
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

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE std::uint32_t Scanner::Gather(std::uint32_t from, std::uint32_t end,
                                                                        std::uint16_t* offsets, Cell* cells,
                                                                        std::size_t stride) noexcept {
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

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE std::uint64_t Scanner::LookUp(const std::uint32_t* positions,
                                                                        std::uint32_t count, Cell* cells) noexcept {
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

TROUPE_DETAIL_ONCE std::uint32_t Scanner::Ahead(const BoundTerm& term, std::uint32_t position) noexcept {
    return Lesser(term.pool->Memory().LeftInPage(position), term.pool->Extent() - position);
}

TROUPE_DETAIL_ONCE std::uint32_t Scanner::CountAlike(const Owner* words, std::uint32_t count, const Pool& pool,
                                                     bool present) noexcept {
    const SparseIndex::Reader sparse = pool.Index();
    const Owner::Flags skip = shape_.skip;
    std::uint32_t i = 0;
    while (i < count && words[i].IsVisible(skip) && (sparse.Find(words[i].Index()) != Absent) == present) {
        ++i;
    }
    lookUps_ += i;
    return i;
}

TROUPE_DETAIL_ONCE std::uint32_t Scanner::CountRefused(const Owner* words, std::uint32_t count) noexcept {
    const std::uint32_t hidden = Owner::CountHidden(words, count, shape_.skip);
    return refuser_ == nullptr
               ? hidden
               : hidden + CountAlike(words + hidden, count - hidden, *refuser_->pool, refuser_->role != Role::Required);
}

TROUPE_DETAIL_ONCE std::uint32_t Scanner::CountContinuing(const Owner* words, std::uint32_t offset,
                                                          std::uint32_t count) noexcept {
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

TROUPE_DETAIL_ONCE std::uint32_t Scanner::CountPresent(const Owner* words, std::uint32_t count,
                                                       const BoundTerm& term) noexcept {
    const std::uint32_t position = term.pool->Find(words[0].Index());
    const std::uint32_t inStep = position == Absent ? 0
                                                    : Owner::CountAgreeing(words, term.pool->Owners(position),
                                                                           Lesser(count, Ahead(term, position)), 0);
    return inStep + CountAlike(words + inStep, count - inStep, *term.pool, true);
}

TROUPE_DETAIL_ONCE std::uint32_t Scanner::Sift(const Owner* words, std::uint32_t span, std::uint32_t firstOffset,
                                               std::uint16_t* offsets, Cell* cells, std::size_t stride) noexcept {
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

TROUPE_DETAIL_ONCE std::uint32_t Scanner::Sift(const BoundTerm& term, std::uint32_t* indices, std::uint16_t* offsets,
                                               std::uint32_t count, Cell* column) noexcept {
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
        for (std::uint32_t position = 0; kept < count && (position = sparse.Find(indices[kept])) != Absent; ++kept) {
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

} // namespace troupe::detail
