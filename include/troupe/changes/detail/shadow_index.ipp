#pragma once

#include "shadow_index.hpp"

#include "../../core/detail/report.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE ShadowIndex::ShadowIndex(World& target) : world(&target) {
    target.gate.RequireThawed("Making a ChangeTracker");
    ListIn(target.dependants, [](OpenScope& self) noexcept {
        static_cast<ShadowIndex&>(self).world = nullptr;
        return true;
    });
}

TROUPE_DETAIL_ONCE ShadowIndex::~ShadowIndex() {
    if (looking) {
        Misuse({"a ChangeTracker was destroyed from inside its own Each. Destroy it after that has returned."});
    }
    Unlist();
}

TROUPE_DETAIL_ONCE void ShadowIndex::CatchUp(const TypeInfo& type) {
    pool = world != nullptr ? world->pools.Find(type) : nullptr;
    const std::size_t blocks = pool != nullptr ? (std::size_t{pool->Extent()} + BlockSize - 1) / BlockSize : 0;
    ids.Extend(blocks * BlockSize, EntityId());
    stale.Extend(blocks, ~std::uint64_t{0});
    const Stamp usedAt = pool != nullptr ? pool->FirstUsedAt() : Stamp{};
    const std::uint64_t seen = Exchange(version_, pool != nullptr ? pool->Log().Version() : 0);
    if (Exchange(poolUsedAt_, usedAt) == usedAt && pool != nullptr) {
        if (ChangeLog& log = pool->Log(); log.Reaches(seen)) {
            for (std::uint64_t version = seen; version != version_; ++version) {
                if (const std::uint32_t position = log[version].position; position < ids.Size()) {
                    stale[position / BlockSize] |= BitOf(position);
                }
            }
            return;
        }
        if (world->gate.frozen == nullptr && version_ - seen < pool->Count() / 4) {
            pool->Log().TryWiden(static_cast<std::size_t>(version_ - seen));
        }
    }
    for (std::uint64_t& block : stale) {
        block = ~std::uint64_t{0};
    }
}

TROUPE_DETAIL_ONCE EntityId ShadowIndex::OwnerNow(std::uint32_t position) const noexcept {
    return pool != nullptr && position < pool->Extent() && pool->IsLiving(position)
               ? world->entities.IdAt(pool->OwnerOf(position).Index())
               : EntityId();
}

TROUPE_DETAIL_ONCE std::uint32_t ShadowIndex::PositionNow(EntityId id) const noexcept {
    return pool != nullptr && world->entities.IsAlive(id) ? pool->Find(id.GetIndex()) : Absent;
}

} // namespace troupe::detail
