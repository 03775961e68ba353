#pragma once

#include "pool_table.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE PoolTable::PoolTable(ChangeClock& clock, Gate& gate, const Heap& heap) noexcept
    : clock_(clock), gate_(gate), heap_(heap), pools_(heap), users_(heap) {}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE Pool& PoolTable::Assure(const ComponentType& type) {
    if (void* found = byType_.FindExactly(*type.info)) {
        return *static_cast<Pool*>(found);
    }
    Pool* pool = Find(*type.info);
    if (pool != nullptr && (pool->Type().size != type.size || pool->Type().alignment != type.alignment)) {
        Misuse({DisplayName(*type.info), " has another size or alignment in another library. Build both from the ",
                "same definition, or give each its own name."});
    }
    if (gate_.frozen != nullptr) {
        return pool != nullptr ? *pool : empty_;
    }
    byType_.MakeRoom();
    users_.MakeRoom(1);
    if (pool == nullptr) {
        pool = &Vacant();
        Renew(*pool, type);
    }
    users_.Push({pool, &type});
    byType_.Insert(*type.info, pool);
    return *pool;
}

TROUPE_DETAIL_ONCE void PoolTable::ExpectUserCode(Pool& pool) noexcept {
    pool.ExpectUserCode();
    userCodeBits_ |= EntityTable::BitOf(pool.Number());
}

TROUPE_DETAIL_ONCE bool PoolTable::IsUsedOnlyBy(const Pool& pool, const void* module) const noexcept {
    std::size_t others = 0;
    for (const User& user : users_) {
        others += user.pool == &pool && user.type->info->module != module ? 1U : 0U;
    }
    return others == 0 && FirstUserOf(pool) != nullptr;
}

TROUPE_DETAIL_ONCE void PoolTable::ForgetTypesOf(const void* module) noexcept {
    byType_.EraseIf([module](const TypeInfo& type) { return type.module == module; });
    users_.EraseIf([module](const User& user) { return user.type->info->module == module; });
    for (Pool* pool : pools_) {
        const ComponentType* const heir = FirstUserOf(*pool);
        heir != nullptr ? pool->Retype(*heir) : Renew(*pool, empty_.Type());
    }
    clock_.Advance();
}

TROUPE_DETAIL_ONCE void PoolTable::Validate(const EntityTable& entities) const {
    std::size_t components = 0;
    for (const Pool* pool : pools_) {
        pool->Validate();
        const std::uint32_t bit = EntityTable::BitOf(pool->Number());
        Ensure((userCodeBits_ & bit) == (pool->IsQuiet() ? 0 : bit), "the pools with user code are known");
        components += pool->Count();
    }
    for (std::uint32_t index = 0; index < entities.SlotCount(); ++index) {
        entities.ForEachPool(index, [&](std::uint32_t number) {
            const std::uint32_t position = pools_[number].Find(index);
            Ensure(position != Absent && components-- != 0, "an entity is in the pools that it lists");
            Ensure(pools_[number].OwnerOf(position).Has(Owner::Disabled) == entities.Is(index, EntityTable::Disabled),
                   "a component is disabled with its entity");
        });
    }
    Ensure(components == 0, "an entity lists the pools that it is in");
}

TROUPE_DETAIL_ONCE const ComponentType* PoolTable::FirstUserOf(const Pool& pool) const noexcept {
    for (const User& user : users_) {
        if (user.pool == &pool) {
            return user.type;
        }
    }
    return nullptr;
}

TROUPE_DETAIL_ONCE Pool& PoolTable::Vacant() {
    for (Pool* pool : pools_) {
        if (pool->Type().info == empty_.Type().info) {
            return *pool;
        }
    }
    return pools_.Emplace(empty_.Type(), static_cast<std::uint32_t>(pools_.Size()), clock_, gate_, heap_);
}

TROUPE_DETAIL_ONCE void PoolTable::Renew(Pool& pool, const ComponentType& type) noexcept {
    TROUPE_DETAIL_ASSERT(pool.Count() == 0 && !pool.HasRetired());
    const std::uint32_t number = pool.Number();
    pool.~Pool();
    ::new (static_cast<void*>(&pool)) Pool(type, number, clock_, gate_, heap_);
    pool.SetContext(context_);
    const std::uint32_t bit = EntityTable::BitOf(number);
    userCodeBits_ = pool.IsQuiet() ? userCodeBits_ & ~bit : userCodeBits_ | bit;
}

} // namespace troupe::detail
