#pragma once

#include "../../scene.hpp"

#include <cstddef>
#include <cstdint>
#include <unordered_set>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// Ids in the order in which they were selected, each once. A dead one stays, since undo may bring its entity back.
class Selection {
public:
    void Set(std::vector<EntityId> ids) {
        members_ = std::unordered_set<std::uint64_t>(); // and not `clear`, which costs what the largest selection did
        std::erase_if(ids, [this](EntityId id) { return !members_.insert(id.ToInteger()).second; });
        ids_ = std::move(ids);
    }

    [[nodiscard]] const std::vector<EntityId>& GetIds() const noexcept { return ids_; }
    [[nodiscard]] bool Has(EntityId id) const noexcept { return members_.contains(id.ToInteger()); }

    /// The last that is alive, or null.
    [[nodiscard]] Entity LastIn(const Scene& scene) const noexcept {
        for (std::size_t i = ids_.size(); i-- != 0;) {
            if (const Entity entity = scene.GetEntity(ids_[i])) {
                return entity;
            }
        }
        return {};
    }

    /// Those that are alive.
    [[nodiscard]] std::vector<Entity> AllIn(const Scene& scene) const {
        std::vector<Entity> entities;
        for (const EntityId id : ids_) {
            if (const Entity entity = scene.GetEntity(id)) {
                entities.push_back(entity);
            }
        }
        return entities;
    }

private:
    std::vector<EntityId> ids_;
    std::unordered_set<std::uint64_t> members_;
};

} // namespace troupe::imgui_detail
