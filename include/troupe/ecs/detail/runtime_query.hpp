#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "cursor.hpp"
#include "query_spec.hpp"
#include "world.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A loop over a pool whose type is known only at run time, by the rules of every other loop. It needs no memory.
///
///     for (RuntimeQuery query(world, pool, Owner::Disabled); query.Next();) { Use(query.Id(), query.Address()); }
class RuntimeQuery : Pinned {
public:
    /// It leaves out the components that have any of the flags in `skip`.
    RuntimeQuery(World& world, Pool& pool, Owner::Flags skip = 0) noexcept
        : term_{&pool, Role::Required}, size_(pool.Type().size), seen_(world.clock.now),
          cursor_(world, QueryShape{1, 1, skip, Leader::FirstTerm}, &term_, &noRows_) {}

    /// Goes to the first match, and then to each later one. False at the end.
    TROUPE_DETAIL_INLINE bool Next() noexcept {
        if (TROUPE_DETAIL_RARELY(done_ >= cursor_.batch.count || cursor_.world.clock.now != seen_)) {
            seen_ = cursor_.world.clock.now;
            if (!cursor_.Next(done_)) {
                done_ = 0;
                return false;
            }
            done_ = cursor_.batch.first;
        }
        offset_ = cursor_.batch.Offset(done_++);
        return true;
    }

    // Read these before changing the registry.

    [[nodiscard]] std::uint32_t Index() const noexcept { return cursor_.batch.IndexAt(offset_); }
    [[nodiscard]] EntityId Id() const noexcept { return cursor_.world.entities.IdAt(Index()); }
    [[nodiscard]] TROUPE_DETAIL_INLINE void* Address() const noexcept {
        return static_cast<std::byte*>(cursor_.batch.lead) + offset_ * size_;
    }

    /// For prefetching: the component that many matches on, or an earlier match if that is not known yet.
    [[nodiscard]] TROUPE_DETAIL_INLINE const void* Ahead(std::uint32_t matches) const noexcept {
        const Batch& batch = cursor_.batch;
        return static_cast<std::byte*>(batch.lead) + batch.Offset(Lesser(done_ + matches, batch.count) - 1) * size_;
    }

private:
    BoundTerm term_;
    Cell noRows_ = nullptr;
    const std::size_t size_;
    Stamp seen_;
    std::uint32_t done_ = 0;
    std::uint32_t offset_ = 0;
    Cursor cursor_;
};

} // namespace troupe::detail
