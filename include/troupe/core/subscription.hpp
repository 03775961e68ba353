/// @file
/// `Subscription`, the handle of a listener or an observer. Include `<troupe/core.hpp>`.
#pragma once

#include "detail/exchange.hpp"
#include "detail/listener_list.hpp"

namespace troupe {

class Subscription;

namespace detail {
/// Null unless it is active.
inline Listener* ListenerIn(const Subscription& subscription) noexcept;
} // namespace detail

/// Keeps a listener or an observer attached, and ends it when destroyed.
///
/// Keep it as a member for as long as you want the calls, or call `Detach`. It moves, and does not copy. It may outlive
/// the channel or registry that it listens to.
class [[nodiscard]] Subscription {
public:
    /// Makes one that holds no listener.
    Subscription() = default;

    /// Takes charge of a new listener. Only troupe calls this.
    explicit Subscription(detail::Listener& listener) noexcept { Take(&listener); }

    /// Takes over the listener of `other`, which then holds none.
    Subscription(Subscription&& other) noexcept { Take(detail::Exchange(other.listener_, nullptr)); }

    /// Ends the listener that this holds, and takes over that of `other`.
    Subscription& operator=(Subscription&& other) noexcept {
        if (this != &other) {
            const Subscription old(static_cast<Subscription&&>(*this));
            Take(detail::Exchange(other.listener_, nullptr));
        }
        return *this;
    }

    /// Ends the listener, as `Cancel` does.
    ~Subscription() { Cancel(); }

    /// Ends the listener now, even in the middle of a delivery. Harmless if it has ended. Misuse in a parallel loop.
    void Cancel() noexcept {
        if (listener_ != nullptr) {
            listener_->list->RequireThawed("Subscription::Cancel");
            detail::ListenerList::Cancel(*listener_);
        }
    }

    /// Lets go of the listener without ending it. It then stays for as long as what it listens to.
    void Detach() noexcept {
        if (listener_ != nullptr) {
            detail::Exchange(listener_, nullptr)->handle = nullptr;
        }
    }

    /// True while this holds a listener: until `Cancel` or `Detach`, or until what it listens to is gone.
    [[nodiscard]] bool IsActive() const noexcept { return listener_ != nullptr; }

private:
    friend detail::Listener* detail::ListenerIn(const Subscription&) noexcept;

    void Take(detail::Listener* listener) noexcept {
        listener_ = listener;
        if (listener != nullptr) {
            listener->handle = &listener_;
        }
    }

    // The listener clears this when it ends, even in a const Subscription.
    mutable detail::Listener* listener_ = nullptr;
};

inline detail::Listener* detail::ListenerIn(const Subscription& subscription) noexcept {
    return subscription.listener_;
}

} // namespace troupe
