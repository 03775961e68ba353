#pragma once

#include "detail/listener_list.hpp"

#include <utility>

namespace troupe {

/// Keeps a listener or an observer attached, and ends it when destroyed. It may outlive what it listens to.
class [[nodiscard]] Subscription {
public:
    Subscription() = default;
    explicit Subscription(detail::Listener& listener) noexcept { Take(&listener); }
    Subscription(Subscription&& other) noexcept { Take(std::exchange(other.listener_, nullptr)); }

    Subscription& operator=(Subscription&& other) noexcept {
        if (this != &other) {
            const Subscription old(std::move(*this));
            Take(std::exchange(other.listener_, nullptr));
        }
        return *this;
    }

    ~Subscription() { Cancel(); }

    /// Ends it now. Harmless if it has ended.
    void Cancel() noexcept {
        if (listener_ != nullptr) {
            listener_->list->RequireThawed("Subscription::Cancel");
            detail::ListenerList::Cancel(*listener_);
        }
    }

    /// Lets go of the handle: the listener stays for as long as what it listens to.
    void Detach() noexcept {
        if (listener_ != nullptr) {
            std::exchange(listener_, nullptr)->handle = nullptr;
        }
    }

    /// False once cancelled or detached, or when what it listened to is gone.
    [[nodiscard]] bool IsActive() const noexcept { return listener_ != nullptr; }

private:
    void Take(detail::Listener* listener) noexcept {
        listener_ = listener;
        if (listener != nullptr) {
            listener->handle = &listener_;
        }
    }

    // The listener clears this when it ends, even in a const Subscription.
    mutable detail::Listener* listener_ = nullptr;
};

} // namespace troupe
