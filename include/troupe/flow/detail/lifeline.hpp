#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../core/subscription.hpp"
#include "task.hpp"

#include <utility>

namespace troupe::detail {

/// A subscription that a task cannot do without. If anything but `Drop` ends it, as the death of the entity that it is
/// addressed to does, the task ends when the listener is destroyed. So nothing has to be polled.
class Lifeline : Pinned {
public:
    Lifeline() = default;
    ~Lifeline() { Drop(); }

    /// Replaces any listener that it has, and is tied to no task. `address` is one `EntityId`, or nothing.
    template <class E, class Listener, class... Address>
    void Subscribe(EventChannel& events, Listener listener, Address... address) {
        Drop();
        subscription_ = events.Subscribe<E>(
            address..., [anchor = Anchor(*this), heard = std::move(listener)](const E& event) { heard(event); });
    }

    /// The task must drop it before it is destroyed.
    void Tie(Task& task) noexcept { task_ = &task; }

    [[nodiscard]] bool IsActive() const noexcept { return subscription_.IsActive(); }

    /// Ends the subscription, and the task with it.
    void Cut() {
        Task* const task = task_;
        Drop();
        if (task != nullptr) {
            task->Cancel(); // last, since the task may own this
        }
    }

    /// Ends only the subscription.
    void Drop() noexcept {
        task_ = nullptr;
        if (anchor_ != nullptr) {
            std::exchange(anchor_, nullptr)->line = nullptr;
            subscription_.Cancel();
        }
    }

private:
    /// The end that is inside the listener. Either end may go first, so each points at the other.
    struct Anchor {
        explicit Anchor(Lifeline& owner) noexcept : line(&owner) { owner.anchor_ = this; }
        Anchor(Anchor&& other) noexcept : line(std::exchange(other.line, nullptr)) {
            if (line != nullptr) {
                line->anchor_ = this;
            }
        }
        ~Anchor() {
            if (line != nullptr) {
                line->Cut();
            }
        }

        Lifeline* line;
    };

    Subscription subscription_;
    Anchor* anchor_ = nullptr;
    Task* task_ = nullptr;
};

} // namespace troupe::detail
