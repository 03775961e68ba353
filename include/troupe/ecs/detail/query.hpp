#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/pinned.hpp"
#include "entity_table.hpp"
#include "plan.hpp"
#include "pool_table.hpp"
#include "query_spec.hpp"
#include "scanner.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A query in one registry: its pools, and a plan for each that may lead.
class Query : Pinned {
public:
    explicit Query(const Heap& heap) noexcept : terms_(heap), plans_(heap) {}

    /// It may be called again, after it has thrown too.
    void Bind(const QueryShape& shape, const Term* terms, PoolTable& pools) {
        terms_.Truncate();
        for (std::uint32_t term = 0; term < shape.termCount; ++term) {
            terms_.Push({&pools.Assure(*terms[term].type), terms[term].role});
        }
        while (plans_.Size() < (shape.leader == Leader::BestTerm ? shape.termCount : 1)) {
            plans_.Emplace(terms_.GetHeap());
        }
        shape_ = shape;
        ReleaseMemory();
    }

    /// For a query whose first term leads, and that has no filters.
    void AddOptional(Pool& pool) {
        TROUPE_DETAIL_ASSERT(shape_.leader == Leader::FirstTerm && shape_.fetchCount == shape_.termCount);
        terms_.Push({&pool, Role::Optional});
        shape_.fetchCount = ++shape_.termCount;
        ReleaseMemory();
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE const QueryShape& Shape() const noexcept { return shape_; }

    /// Copies the terms for a loop, and returns `room`.
    TROUPE_DETAIL_INLINE BoundTerm* CopyTerms(BoundTerm* room) const noexcept {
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

    void ReleaseMemory() noexcept {
        TROUPE_DETAIL_ASSERT(loops_ == 0);
        for (Plan* plan : plans_) {
            plan->ReleaseMemory();
        }
    }

    void Validate(EntityTable& entities, Stamp now) const {
        Buffer<BoundTerm> terms(globalHeap);
        Buffer<Cell> row(globalHeap);
        terms.Append(terms_.begin(), terms_.Size());
        row.Extend(shape_.fetchCount + 1, nullptr);
        Scanner scanner(entities, shape_, terms.begin(), now);
        PlanFor(scanner).Validate(scanner, row.begin());
    }

private:
    QueryShape shape_{};
    std::size_t loops_ = 0;
    Buffer<BoundTerm> terms_;
    OwningList<Plan> plans_;
};

} // namespace troupe::detail
