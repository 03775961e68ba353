#pragma once

#include "../config.hpp"
#include "globals.hpp"
#include "pinned.hpp"

namespace troupe::detail {

/// The base of an object with which the game's own code holds a gate: a view's iterator, or a `DeferScope`. In a
/// coroutine, such an object can outlast a wait, and would keep the registry from ever freeing or moving anything. So
/// each is listed with the running coroutine, which interrupts it before it waits.
///
/// A registry lists in the same way what must hear of its end.
///
/// Invariant: it is in at most one list.
class OpenScope : Pinned {
public:
    /// Lets go of the gate. False if, for want of memory, the object cannot go on afterwards.
    using Interrupter = bool (*)(OpenScope& scope) noexcept;

    TROUPE_DETAIL_INLINE void Unlist() noexcept {
        if (link_ != nullptr) {
            *link_ = next_;
            next_ != nullptr ? void(next_->link_ = link_) : void();
            link_ = nullptr;
        }
    }

    [[nodiscard]] OpenScope* NextListed() const noexcept { return next_; }

    /// Empties a list, newest first. False if any of them gave false.
    static bool InterruptAll(OpenScope* const& first) noexcept {
        bool all = true;
        while (OpenScope* const scope = first) {
            scope->Unlist();
            all = scope->interrupt_(*scope) && all;
        }
        return all;
    }

protected:
    OpenScope() = default;
    ~OpenScope() = default;

    void ListIn(OpenScope*& first, Interrupter interrupt) noexcept {
        interrupt_ = interrupt;
        link_ = &first;
        next_ = first;
        next_ != nullptr ? void(next_->link_ = &next_) : void();
        first = this;
    }

    /// Does nothing outside a coroutine.
    TROUPE_DETAIL_INLINE void ListWithCoroutine(Interrupter interrupt) noexcept {
        if (OpenScope** const first = CurrentOpenScopes(); TROUPE_DETAIL_RARELY(first != nullptr)) {
            ListIn(*first, interrupt);
        }
    }

private:
    OpenScope** link_ = nullptr; ///< The pointer that leads to this one.
    OpenScope* next_ = nullptr;
    Interrupter interrupt_ = nullptr;
};

} // namespace troupe::detail
