#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/listener_list.hpp"
#include "../../core/detail/type_info.hpp"

namespace troupe::detail {

using EventDestroyer = void (*)(void*) noexcept;

template <class E>
void DestroyEvent(void* queued) noexcept {
    static_cast<E*>(queued)->E::~E();
}

/// What a channel keeps for each type of event.
struct EventType {
    /// The type as one module has it.
    struct User {
        const TypeInfo* info;
        EventDestroyer destroy; ///< Null until it queues one: a mere listener may be unable to compile the destructor.
    };

    /// Where its listeners may be, besides `listeners`. It saves look-ups.
    enum class Reach : unsigned char { General, Entities, EntitiesAndTopics };

    EventType(Gate& gate, const Heap& heap) noexcept;

    void SetDestroyer(const TypeInfo& info, EventDestroyer destroyer) noexcept;

    ListenerList listeners;           ///< Those that hear every event of the type.
    EventDestroyer destroy = nullptr; ///< For queued ones. Null if there is nothing to do.
    Reach reach = Reach::General;
    Buffer<User> users; ///< Empty if this is vacant.
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "event_type.ipp"
#endif
