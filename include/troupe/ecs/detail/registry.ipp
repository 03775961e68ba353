#pragma once

#include "../registry.hpp"

#include "runtime_query.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE std::vector<std::string_view> Registry::GetComponentNames(EntityId::Argument id) const {
    const EntityId own = world_.Own("GetComponentNames", id);
    world_.checks.RequireAlive("GetComponentNames", nullptr, own);
    detail::Buffer<std::string_view> names(detail::globalHeap);
    world_.entities.ForEachPool(own.GetIndex(),
                                [&](std::uint32_t number) { names.Push(world_.pools[number].Type().info->name); });
    return {names.begin(), names.end()};
}

TROUPE_DETAIL_ONCE std::size_t Registry::RemoveAllOf(detail::Pool* pool) {
    world_.gate.RequireThawed("RemoveAll");
    std::size_t removed = 0;
    if (pool != nullptr && pool->Count() != 0) {
        for (detail::RuntimeQuery query(world_, *pool); query.Next();) {
            removed += world_.remover.Remove("RemoveAll", *pool, query.Id()) ? 1U : 0U;
        }
    }
    return removed;
}

} // namespace troupe
