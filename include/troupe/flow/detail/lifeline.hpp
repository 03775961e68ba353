#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/subscription.hpp"
#include "../../events.hpp"

namespace troupe::detail {

class Task;

/// A subscription that a task cannot do without. If anything but `Drop` ends it, as the death of the entity that it is
/// addressed to does, the task ends when the listener is destroyed. So nothing has to be polled.
class Lifeline : Pinned {
public:
    Lifeline() = default;
    ~Lifeline() { Drop(); }

    /// Replaces any listener that it has, and is tied to no task. A null `address` hears every E.
    template <class E, class Listener>
    void Subscribe(EventChannel& events, EntityId address, Listener listener) {
        Drop();
        auto anchored = [anchor = Anchor(*this), listener](const E& event) { listener(event); };
        using Anchored = decltype(anchored);
        subscription_ = address ? events.Subscribe<E>(address, static_cast<Anchored&&>(anchored))
                                : events.Subscribe<E>(static_cast<Anchored&&>(anchored));
        ListenerIn(subscription_)->role = detail::Listener::Role::Lifeline;
    }

    /// The task must drop it before it is destroyed.
    void Tie(Task& task) noexcept { task_ = &task; }

    [[nodiscard]] bool IsActive() const noexcept { return subscription_.IsActive(); }

    /// Ends the subscription, and the task with it.
    void Cut();

    /// Ends only the subscription.
    void Drop() noexcept;

private:
    /// The end that is inside the listener. Either end may go first, so each points at the other.
    struct Anchor {
        explicit Anchor(Lifeline& owner) noexcept : line(&owner) { owner.anchor_ = this; }
        Anchor(Anchor&& other) noexcept;
        ~Anchor();

        Lifeline* line;
    };

    Subscription subscription_;
    Anchor* anchor_ = nullptr;
    Task* task_ = nullptr;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "lifeline.ipp"
#endif
