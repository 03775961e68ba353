#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/owning_list.hpp"
#include "../../core/detail/pinned.hpp"
#include "entity_table.hpp"
#include "pool_table.hpp"
#include "query_spec.hpp"
#include "scanner.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

class Plan;

/// A query in one registry: its pools, and a plan for each that may lead.
class Query : Pinned {
public:
    explicit Query(const Heap& heap) noexcept;
    ~Query();

    /// It may be called again, after it has thrown too.
    void Bind(const QueryShape& shape, const Term* terms, PoolTable& pools);

    /// For a query that a term leads, and that has no filters.
    void AddOptional(Pool& pool);

    [[nodiscard]] TROUPE_DETAIL_INLINE const QueryShape& Shape() const noexcept { return shape_; }

    /// Copies the terms for a loop, and returns `room`.
    TROUPE_DETAIL_HOT BoundTerm* CopyTerms(BoundTerm* room) const noexcept {
        for (std::uint32_t term = 0; term < shape_.termCount; ++term) {
            room[term] = terms_[term];
        }
        return room;
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE Plan& PlanFor(const Scanner& scanner) const noexcept {
        return plans_[shape_.leader == Leader::BestTerm ? scanner.LeadingTerm() : 0];
    }

    /// A loop may change the plans only while it is the only one.
    TROUPE_DETAIL_INLINE void BeginLoop() noexcept { ++loops_; }
    TROUPE_DETAIL_INLINE void EndLoop() noexcept { --loops_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE bool HasOneLoop() const noexcept { return loops_ == 1; }

    void ReleaseMemory() noexcept;

    void Validate(EntityTable& entities, Stamp now) const;

private:
    QueryShape shape_{};
    std::size_t loops_ = 0;
    Buffer<BoundTerm> terms_;
    OwningList<Plan> plans_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "query.ipp"
#endif
