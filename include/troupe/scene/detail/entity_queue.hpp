#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/entity_id.hpp"

#include <cstddef>

namespace troupe::detail {

/// Entities in the order they were added. Popping keeps its place, so a hook may throw or push.
class EntityQueue {
public:
    explicit EntityQueue(const Heap& heap) noexcept : ids_(heap) {}

    [[nodiscard]] std::size_t Size() const noexcept { return ids_.Size() - head_; }
    [[nodiscard]] const EntityId* begin() const noexcept { return ids_.begin() + head_; }
    [[nodiscard]] const EntityId* end() const noexcept { return ids_.end(); }

    void MakeRoom() { ids_.MakeRoom(1); }
    void Push(EntityId id) { ids_.Push(id); }
    [[nodiscard]] bool TryPush(EntityId id) noexcept { return ids_.TryPush(id); }

    EntityId Pop() noexcept {
        const EntityId id = ids_[head_++];
        if (head_ == ids_.Size()) {
            Clear();
        }
        return id;
    }

    void Clear() noexcept {
        ids_.Truncate();
        head_ = 0;
    }

    void ReleaseMemory() noexcept { ids_.ShrinkToFit(); }

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(ids_, head_);
    }

private:
    Buffer<EntityId> ids_;
    std::size_t head_ = 0;
};

} // namespace troupe::detail
