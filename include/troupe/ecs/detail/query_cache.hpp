#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/type_map.hpp"
#include "entity_table.hpp"
#include "pool_table.hpp"
#include "query.hpp"

namespace troupe::detail {

/// The queries that a registry's typed loops have run.
class QueryCache : Pinned {
public:
    QueryCache(PoolTable& pools, const Heap& heap) noexcept : pools_(pools), heap_(heap), queries_(heap) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE Query& Assure(const QuerySpec& spec) {
        void* const found = bySpec_.FindExactly(*spec.key);
        return found != nullptr ? *static_cast<Query*>(found) : Add(spec);
    }

    /// No loop may be running.
    void Clear() noexcept {
        bySpec_.EraseIf([](const TypeInfo& /*key*/) { return true; });
        queries_.Clear();
    }

    /// Nor for this.
    void ReleaseMemory() noexcept {
        for (Query* query : queries_) {
            query->ReleaseMemory();
        }
    }

    void Validate(EntityTable& entities, Stamp now) const {
        for (const Query* query : queries_) {
            query->Validate(entities, now);
        }
    }

private:
    TROUPE_DETAIL_NOINLINE Query& Add(const QuerySpec& spec) {
        bySpec_.MakeRoom();
        Query& query = queries_.Emplace(heap_);
        bool bound = false;
        const Finally undo([&] { bound ? void() : queries_.DeleteLast(); });
        query.Bind(spec.shape, spec.terms, pools_);
        bound = true;
        bySpec_.Insert(*spec.key, &query);
        return query;
    }

    PoolTable& pools_;
    const Heap& heap_;
    OwningList<Query> queries_;
    TypeMap<64> bySpec_{heap_};
};

} // namespace troupe::detail
