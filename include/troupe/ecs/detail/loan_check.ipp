#pragma once

#include "loan_check.hpp"

#include "../../core/detail/report.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE void CheckLoan(const World& world, const char* borrower, const Loan& loan, EntityId owner) {
    const auto examine = [&](Pool& pool, std::uint32_t position, std::size_t components) {
        const std::uintptr_t offset =
            reinterpret_cast<std::uintptr_t>(loan.address) - reinterpret_cast<std::uintptr_t>(pool.Address(position));
        if (offset < components * pool.Type().size && pool.Type().relocate != nullptr && !pool.warnedOfLoan) {
            pool.warnedOfLoan = true;
            Warn({borrower, " keeps a reference or a pointer into a ", DisplayName(*pool.Type().info),
                  ", which may move between frames. Keep the Entity and get the component each time, or mark the type "
                  "StableAddress."});
        }
    };
    if (Pool* const pool = world.pools.Find(*loan.type); pool != nullptr && pool->Type().relocate != nullptr) {
        const std::uint32_t page = pool->Memory().LeftInPage(0);
        for (std::uint32_t position = 0; position < pool->Extent() && !pool->warnedOfLoan; position += page) {
            examine(*pool, position, page);
        }
    }
    if (world.entities.IsAlive(owner)) {
        world.entities.ForEachPool(owner.GetIndex(), [&](std::uint32_t number) {
            examine(world.pools[number], world.pools[number].Find(owner.GetIndex()), 1);
        });
    }
}

} // namespace troupe::detail
