#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/owning_list.hpp"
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
    void Clear() noexcept;

    /// Nor for this.
    void ReleaseMemory() noexcept;

    void Validate(EntityTable& entities, Stamp now) const;

private:
    Query& Add(const QuerySpec& spec);

    PoolTable& pools_;
    const Heap& heap_;
    OwningList<Query> queries_;
    TypeMap<64> bySpec_{heap_};
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "query_cache.ipp"
#endif
