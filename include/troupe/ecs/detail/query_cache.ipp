#pragma once

#include "query_cache.hpp"

#include "../../core/detail/finally.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void QueryCache::Clear() noexcept {
    bySpec_.EraseIf([](const TypeInfo& /*key*/) { return true; });
    queries_.Clear();
}

TROUPE_DETAIL_ONCE void QueryCache::ReleaseMemory() noexcept {
    for (Query* query : queries_) {
        query->ReleaseMemory();
    }
}

TROUPE_DETAIL_ONCE void QueryCache::Validate(EntityTable& entities, Stamp now) const {
    for (const Query* query : queries_) {
        query->Validate(entities, now);
    }
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE Query& QueryCache::Add(const QuerySpec& spec) {
    bySpec_.MakeRoom();
    Query& query = queries_.Emplace(heap_);
    bool bound = false;
    const Finally undo([&] { bound ? void() : queries_.DeleteLast(); });
    query.Bind(spec.shape, spec.terms, pools_);
    bound = true;
    bySpec_.Insert(*spec.key, &query);
    return query;
}

} // namespace troupe::detail
