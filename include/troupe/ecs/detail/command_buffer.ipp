#pragma once

#include "../command_buffer.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE void CommandBuffer::Destroy(EntityId::Argument id) {
    Run([id = Note(id)](Registry& registry) { registry.Destroy(id); });
}

TROUPE_DETAIL_ONCE void CommandBuffer::Apply(Registry& registry) {
    while (next_ < commands_.size()) {
        (void)detail::WorldOf(registry).Own("CommandBuffer::Apply", named_);
        detail::Function<void(Registry&)> command = std::move(commands_[next_++]);
        command(registry);
    }
    commands_.clear();
    next_ = 0;
    named_ = {};
}

TROUPE_DETAIL_ONCE void CommandBuffer::Push(detail::Function<void(Registry&)>&& command) {
    commands_.push_back(std::move(command));
}

} // namespace troupe
