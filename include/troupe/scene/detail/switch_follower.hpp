#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"

namespace troupe::detail {

/// For what keeps its own record of which entities are enabled. It is told of each change before any listener or hook
/// runs, so no exception can skip it and the game never sees it behind. It and the scene may die in either order.
class SwitchFollower : Pinned {
public:
    SwitchFollower() = default;
    ~SwitchFollower() { Leave(); }

    void Join(SwitchFollower*& first) noexcept {
        link_ = &first;
        next_ = first;
        first = this;
        if (next_ != nullptr) {
            next_->link_ = &next_;
        }
    }

    void Leave() noexcept {
        if (link_ != nullptr) {
            *link_ = next_;
        }
        if (next_ != nullptr) {
            next_->link_ = link_;
        }
        link_ = nullptr;
        next_ = nullptr;
    }

    [[nodiscard]] SwitchFollower* Next() const noexcept { return next_; }

    /// It runs none of the game's code.
    void (*follow)(SwitchFollower& self, EntityId id, bool enabled) noexcept = nullptr;

private:
    SwitchFollower** link_ = nullptr; ///< The pointer to this, while it is in a list.
    SwitchFollower* next_ = nullptr;
};

} // namespace troupe::detail
