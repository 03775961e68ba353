#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "census.hpp"
#include "column.hpp"
#include "pool_table.hpp"
#include "type_roles.hpp"
#include "work_counts.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The pools that copy an anchor's order, tombstones and all: an entity's row is its position in the anchor. Loops over
/// the anchor are then long runs, and stay so under churn with no book-keeping.
class Followers {
public:
    Followers(const PoolTable& pools, WorkCounts& work, const Heap& heap) noexcept
        : pools_(pools), work_(work), leads_(heap), columns_(heap), tally_(heap) {}

    /// A type follows an anchor if it would fill three quarters of the rows.
    void Choose(const Census& census, const TypeRoles& roles) {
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

    [[nodiscard]] bool Cover(EntityKind kind) const noexcept {
        return kind.anchor < leads_.Size() && leads_[kind.anchor].firstColumn != leads_[kind.anchor].endColumn;
    }

    [[nodiscard]] bool Cover(EntityKind kind, std::uint32_t pool) const noexcept {
        if (!Cover(kind)) {
            return false;
        }
        bool found = false;
        for (std::uint32_t at = leads_[kind.anchor].firstColumn; at < leads_[kind.anchor].endColumn; ++at) {
            found = found || columns_[at].pool == pool;
        }
        return found;
    }

    void Open() {
        for (const Lead& lead : leads_) {
            for (std::uint32_t column = lead.firstColumn; column < lead.endColumn; ++column) {
                columns_[column].Open(pools_, lead.rows);
            }
        }
    }

    /// For an entity of a kind that they cover. False if the anchor has outgrown its rows.
    bool Place(EntityKind kind, std::uint32_t index) {
        const Lead& lead = leads_[kind.anchor];
        const std::uint32_t row = pools_[lead.pool].Find(index);
        for (std::uint32_t column = lead.firstColumn; column < lead.endColumn && row < lead.rows; ++column) {
            columns_[column].Place(pools_, index, row, work_);
        }
        return row < lead.rows;
    }

    void Clear() noexcept {
        leads_.Truncate();
        columns_.Truncate();
    }

private:
    struct Lead {
        std::uint32_t pool;
        std::uint32_t rows;
        std::uint32_t firstColumn;
        std::uint32_t endColumn;
    };

    void Tally(const Census& census, std::uint32_t rank) {
        tally_.Truncate();
        tally_.Extend(pools_.Size(), 0);
        for (const Census::Entry& entry : census.Entries()) {
            for (std::uint32_t at = entry.firstType; entry.kind.anchor == rank && at < entry.endType; ++at) {
                tally_[census.TypeAt(at)] += entry.members;
            }
        }
    }

    const PoolTable& pools_;
    WorkCounts& work_;
    Buffer<Lead> leads_; ///< By the anchor's rank.
    Buffer<Column> columns_;
    Buffer<std::uint32_t> tally_; ///< For each pool, how many of one anchor's entities are in it.
};

} // namespace troupe::detail
