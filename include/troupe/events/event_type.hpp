#pragma once

#include "../core/gate.hpp"
#include "../core/listener_list.hpp"

namespace troupe::detail {

/// What a channel keeps for each type of event.
struct EventType {
    explicit EventType(Gate& gate) noexcept : listeners(gate) {}

    ListenerList listeners;                    ///< Those that hear every event of the type.
    void (*destroy)(void*) noexcept = nullptr; ///< For queued ones. Null if there is nothing to do.
    bool everAddressed = false;                ///< Saves a look-up for types that nobody listens to by entity.
};

} // namespace troupe::detail
