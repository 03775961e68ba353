#pragma once

#include "query.hpp"

#include "plan.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void Query::Bind(const QueryShape& shape, const Term* terms, PoolTable& pools) {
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

TROUPE_DETAIL_ONCE void Query::AddOptional(Pool& pool) {
    TROUPE_DETAIL_ASSERT(shape_.leader != Leader::Entities && shape_.fetchCount == shape_.termCount);
    terms_.Push({&pool, Role::Optional});
    shape_.fetchCount = ++shape_.termCount;
    ReleaseMemory();
}

TROUPE_DETAIL_ONCE void Query::ReleaseMemory() noexcept {
    TROUPE_DETAIL_ASSERT(loops_ == 0);
    for (Plan* plan : plans_) {
        plan->ReleaseMemory();
    }
}

TROUPE_DETAIL_ONCE void Query::Validate(EntityTable& entities, Stamp now) const {
    Buffer<BoundTerm> terms(globalHeap);
    Buffer<Cell> row(globalHeap);
    terms.Append(terms_.begin(), terms_.Size());
    row.Extend(shape_.fetchCount + 1, nullptr);
    Scanner scanner(entities, shape_, terms.begin(), now);
    PlanFor(scanner).Validate(scanner, row.begin());
}

TROUPE_DETAIL_ONCE Query::Query(const Heap& heap) noexcept : terms_(heap), plans_(heap) {}

TROUPE_DETAIL_ONCE Query::~Query() = default;

} // namespace troupe::detail
