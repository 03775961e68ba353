#pragma once

#include "loan.hpp"

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/report.hpp"
#include "../../scene.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE void WarnOfLoans(const Loan* loans, Scene& scene, EntityId owner) {
    const World& world = WorldOf(scene.GetRegistry());
    const auto check = [](const Loan& loan, Pool& pool, std::uint32_t position, std::size_t components) {
        const auto offset =
            reinterpret_cast<std::uintptr_t>(loan.address) - reinterpret_cast<std::uintptr_t>(pool.Address(position));
        if (offset < components * pool.Type().size && !Exchange(pool.warnedOfLoan, true)) {
            Warn({"a coroutine was given a reference or a pointer into a ", DisplayName(*pool.Type().info),
                  ", which may move while it waits. Pass the Entity and get the component after each wait, or mark the "
                  "type StableAddress."});
        }
    };
    const auto mayWarn = [](const Pool& pool) { return pool.Type().relocate != nullptr && !pool.warnedOfLoan; };
    for (const Loan* loan = loans; loan->address != nullptr; ++loan) {
        if (Pool* const pool = world.pools.Find(*loan->type); pool != nullptr && mayWarn(*pool)) {
            const std::uint32_t page = pool->Memory().LeftInPage(0);
            for (std::uint32_t position = 0; position < pool->Extent(); position += page) {
                check(*loan, *pool, position, page);
            }
        }
        if (world.entities.IsAlive(owner)) {
            world.entities.ForEachPool(owner.GetIndex(), [&](std::uint32_t number) {
                Pool& pool = world.pools[number];
                mayWarn(pool) ? check(*loan, pool, pool.Find(owner.GetIndex()), 1) : void();
            });
        }
    }
}

} // namespace troupe::detail
