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
    Followers(const PoolTable& pools, WorkCounts& work, const Heap& heap) noexcept;

    /// A type follows an anchor if it would fill three quarters of the rows.
    void Choose(const Census& census, const TypeRoles& roles);

    [[nodiscard]] bool Cover(EntityKind kind) const noexcept;

    [[nodiscard]] bool Cover(EntityKind kind, std::uint32_t pool) const noexcept;

    void Open();

    /// For an entity of a kind that they cover. False if the anchor has outgrown its rows.
    bool Place(EntityKind kind, std::uint32_t index);

    void Clear() noexcept {
        leads_.Truncate();
        columns_.Truncate();
    }

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(leads_, columns_);
    }

private:
    friend class LayoutRecord;

    struct Lead {
        std::uint32_t pool;
        std::uint32_t rows;
        std::uint32_t firstColumn;
        std::uint32_t endColumn;
    };

    void Tally(const Census& census, std::uint32_t rank);

    const PoolTable& pools_;
    WorkCounts& work_;
    Buffer<Lead> leads_; ///< By the anchor's rank.
    Buffer<Column> columns_;
    Buffer<std::uint32_t> tally_; ///< For each pool, how many of one anchor's entities are in it.
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "followers.ipp"
#endif
