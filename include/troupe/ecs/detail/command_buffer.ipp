#pragma once

#include "../command_buffer.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE void CommandBuffer::Destroy(EntityId::Argument id) {
    Run([id = Note(id)](Registry& registry) { registry.Destroy(id); });
}

TROUPE_DETAIL_ONCE void CommandBuffer::Apply(Registry& registry) {
    while (!commands_.Empty()) {
        (void)detail::WorldOf(registry).Own("CommandBuffer::Apply", named_);
        commands_.RunFirst(&registry);
    }
    commands_.Clear();
    named_ = {};
}

} // namespace troupe
