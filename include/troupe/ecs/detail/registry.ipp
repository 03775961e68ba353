#pragma once

#include "../registry.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE std::vector<std::string_view> Registry::GetComponentNames(EntityId id) const {
    world_.checks.RequireAlive("GetComponentNames", nullptr, id);
    detail::Buffer<std::string_view> names(detail::globalHeap);
    world_.entities.ForEachPool(id.GetIndex(),
                                [&](std::uint32_t number) { names.Push(world_.pools[number].Type().info->name); });
    return {names.begin(), names.end()};
}

} // namespace troupe
