#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../ecs/detail/index.hpp"
#include "../../scene.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace troupe::detail {

/// A list of entities that can say where one is in it.
class EntitySet : Pinned {
public:
    explicit EntitySet(std::vector<EntityId> entities) : ids(std::move(entities)) {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            places_.Assure(ids[i].GetIndex()) = static_cast<std::uint32_t>(i);
        }
    }

    /// `Absent` if it is not there.
    [[nodiscard]] std::uint32_t Find(EntityId id) const noexcept {
        const std::uint32_t place = places_.Find(id.GetIndex());
        return place != Absent && ids[place] == id ? place : Absent;
    }

    const std::vector<EntityId> ids;

private:
    SparseIndex places_{globalHeap};
};

} // namespace troupe::detail
