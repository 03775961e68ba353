#pragma once

#include "listener_list.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void ListenerList::Walk::Finish(EntityId id, void* argument) {
    while (Listener* const listener = next) {
        next = listener == last ? nullptr : listener->next;
        (void)listener->call(*listener, id, argument);
    }
}

TROUPE_DETAIL_ONCE void ListenerList::CancelAll() const noexcept {
    for (Listener* listener = first_; listener != nullptr; listener = listener->next) {
        Cancel(*listener);
    }
}

TROUPE_DETAIL_ONCE bool ListenerList::CancelThoseOf(const void* module) const noexcept {
    bool any = false;
    for (Listener* listener = first_; listener != nullptr; listener = listener->next) {
        if (listener->module == module && !listener->cancelled) {
            Cancel(*listener);
            any = true;
        }
    }
    return any;
}

} // namespace troupe::detail
