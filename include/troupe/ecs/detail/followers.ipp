#pragma once

#include "followers.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Followers::Followers(const PoolTable& pools, WorkCounts& work, const Heap& heap) noexcept
    : pools_(pools), work_(work), leads_(heap), columns_(heap), tally_(heap) {}

TROUPE_DETAIL_ONCE void Followers::Choose(const Census& census, const TypeRoles& roles) {
    Clear();
    for (std::uint32_t rank = 0; rank < roles.Anchors().Size(); ++rank) {
        const Pool& anchor = pools_[roles.Anchors()[rank]];
        Tally(census, rank);
        Lead lead{anchor.Number(), 0, static_cast<std::uint32_t>(columns_.Size()), 0};
        for (std::uint32_t pool = 0; pool < tally_.Size(); ++pool) {
            if (tally_[pool] != 0 && tally_[pool] >= anchor.Extent() - anchor.Extent() / 4) {
                columns_.Push({pool});
            }
        }
        lead.endColumn = static_cast<std::uint32_t>(columns_.Size());
        lead.rows = Column::WithSlack(anchor.Extent());
        leads_.Push(lead);
    }
}

TROUPE_DETAIL_ONCE bool Followers::Cover(EntityKind kind) const noexcept {
    return kind.anchor < leads_.Size() && leads_[kind.anchor].firstColumn != leads_[kind.anchor].endColumn;
}

TROUPE_DETAIL_ONCE bool Followers::Cover(EntityKind kind, std::uint32_t pool) const noexcept {
    if (!Cover(kind)) {
        return false;
    }
    bool found = false;
    for (std::uint32_t at = leads_[kind.anchor].firstColumn; at < leads_[kind.anchor].endColumn; ++at) {
        found = found || columns_[at].pool == pool;
    }
    return found;
}

TROUPE_DETAIL_ONCE void Followers::Open() {
    for (const Lead& lead : leads_) {
        for (std::uint32_t column = lead.firstColumn; column < lead.endColumn; ++column) {
            columns_[column].Open(pools_, lead.rows);
        }
    }
}

TROUPE_DETAIL_ONCE bool Followers::Place(EntityKind kind, std::uint32_t index) {
    const Lead& lead = leads_[kind.anchor];
    const std::uint32_t row = pools_[lead.pool].Find(index);
    for (std::uint32_t column = lead.firstColumn; column < lead.endColumn && row < lead.rows; ++column) {
        columns_[column].Place(pools_, index, row, work_);
    }
    return row < lead.rows;
}

TROUPE_DETAIL_ONCE void Followers::Tally(const Census& census, std::uint32_t rank) {
    tally_.Truncate();
    tally_.Extend(pools_.Size(), 0);
    for (const Census::Entry& entry : census.Entries()) {
        for (std::uint32_t at = entry.firstType; entry.kind.anchor == rank && at < entry.endType; ++at) {
            tally_[census.TypeAt(at)] += entry.members;
        }
    }
}

} // namespace troupe::detail
