#pragma once

#include "gate.hpp"

#include <exception>

namespace troupe::detail {

TROUPE_DETAIL_ONCE void Gate::DisposeAll() noexcept {
    while (deferred_ != nullptr) {
        Deferred& item = *deferred_;
        deferred_ = item.nextDeferred;
        item.dispose(item);
    }
}

TROUPE_DETAIL_ONCE void Gate::LeaveWithoutThrowing() noexcept {
#if TROUPE_DETAIL_EXCEPTIONS
    try {
        Leave();
    } catch (...) {
        PrintLine("troupe: warning: work that had waited for a range-for threw when the loop was left early, and the "
                  "exception is lost. To receive it, put a DeferScope around the loop.");
    }
#else
    Leave();
#endif
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void Gate::Settle() {
    // Work left over after an exception would move components inside some later, innocent call.
    const Finally finish([this] { SettlePending(); });
    SettlePending();
}

TROUPE_DETAIL_ONCE void Gate::SettlePending() {
    while (pending_) {
        pending_ = false;
        Enter();
        DisposeAll();
        LeaveUnsettled();
        if (settle_ != nullptr) {
            SettleOwner();
        }
    }
}

TROUPE_DETAIL_ONCE void Gate::SettleOwner() {
#if TROUPE_DETAIL_EXCEPTIONS
    // A postponed sort runs user code. If that throws while another exception is on its way, the first one wins.
    if (std::uncaught_exceptions() != 0) {
        try {
            settle_(owner_);
        } catch (...) { // NOLINT(bugprone-empty-catch)
        }
        return;
    }
#endif
    settle_(owner_);
}

} // namespace troupe::detail
