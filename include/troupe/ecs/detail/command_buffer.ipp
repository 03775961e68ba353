#pragma once

#include "../command_buffer.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE void CommandBuffer::Destroy(EntityId id) {
    Run([id](Registry& registry) { registry.Destroy(id); });
}

TROUPE_DETAIL_ONCE void CommandBuffer::Apply(Registry& registry) {
    while (next_ < commands_.size()) {
        detail::Function<void(Registry&)> command = std::move(commands_[next_++]);
        command(registry);
    }
    commands_.clear();
    next_ = 0;
}

TROUPE_DETAIL_ONCE void CommandBuffer::Push(detail::Function<void(Registry&)>&& command) {
    commands_.push_back(std::move(command));
}

} // namespace troupe
