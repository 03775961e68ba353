#pragma once

#include "event_type.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE EventType::EventType(Gate& gate, const Heap& heap) noexcept : listeners(gate, heap), users(heap) {}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void EventType::SetDestroyer(const TypeInfo& info,
                                                                       EventDestroyer destroyer) noexcept {
    destroy = destroyer;
    for (User& user : users) {
        user.destroy = user.info == &info ? destroyer : user.destroy;
    }
}

} // namespace troupe::detail
