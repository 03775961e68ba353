#pragma once

#include "../config.hpp"
#include "../misuse.hpp"
#include "call_watch.hpp"
#include "exchange.hpp"
#include "finally.hpp"
#include "override.hpp"
#include "pinned.hpp"

#include <cstddef>

namespace troupe::detail {

class CommandList;

/// Something whose disposal must wait until no user code is running.
struct Deferred {
    void (*dispose)(Deferred&) noexcept = nullptr;
    Deferred* nextDeferred = nullptr;
};

/// Counts the loops, hooks and listeners in progress, and does the work put off for them when the last returns.
/// A scene's registry and channel share one.
class Gate : Pinned {
public:
    Gate() = default;
    Gate(void (*settle)(void*), void* owner) noexcept : settle_(settle), owner_(owner) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsHeld() const noexcept { return depth_ != 0; }
    TROUPE_DETAIL_INLINE void Enter() noexcept { ++depth_; }
    TROUPE_DETAIL_HOT void Leave() {
        if (--depth_ == 0 && TROUPE_DETAIL_RARELY(pending_)) {
            Settle();
        }
    }

    /// For a caller that may not throw. If the work that was put off throws, that is only a warning.
    void LeaveWithoutThrowing() noexcept;

    /// For work that is itself part of settling, or that settles by hand.
    void LeaveUnsettled() noexcept { --depth_; }

    /// Has the owner called back once nothing holds the gate.
    TROUPE_DETAIL_INLINE void RequestSettle() noexcept { pending_ = true; }

    /// Disposes of the item now if that is safe, and otherwise later.
    void Dispose(Deferred& item) noexcept {
        if (IsHeld()) {
            item.nextDeferred = Exchange(deferred_, &item);
            RequestSettle();
        } else {
            item.dispose(item); // last, since the item may own this gate's owner
        }
    }

    /// For the owner as it settles.
    void DisposeAll() noexcept;

    TROUPE_DETAIL_INLINE void RequireThawed(const char* operation) const {
        if (TROUPE_DETAIL_RARELY(frozen != nullptr)) {
            ReportFrozen(operation);
        }
    }

    /// For a frozen gate: where this thread may record a call, to be made when it thaws. Misuse if it may not.
    [[nodiscard]] TROUPE_DETAIL_COLD CommandList& RequireRecorder(const char* operation) const {
        CommandList* const list = recorder != nullptr ? recorder(*this) : nullptr;
        if (list == nullptr) {
            ReportFrozen(operation);
        }
        return *list;
    }

    /// Why nothing may change at present, as the end of a sentence; or null.
    const char* frozen = nullptr;

    bool warnedOfWait = false; ///< Of a `DeferScope` that a coroutine's wait has ended.

private:
    [[noreturn]] TROUPE_DETAIL_COLD void ReportFrozen(const char* operation) const {
        Misuse({operation, ": not allowed ", frozen});
    }

    void Settle();

    void SettlePending();

    void SettleOwner();

    std::size_t depth_ = 0;
    bool pending_ = false;
    Deferred* deferred_ = nullptr;
    void (*settle_)(void*) = nullptr;
    void* owner_ = nullptr;

public:
    // These are last, to keep what each call touches together.
    CallWatch calls;
    CommandList* (*recorder)(const Gate& self) noexcept = nullptr; ///< Set while parallel scripts run.
};

/// Holds a gate for a scope.
class Hold : Pinned {
public:
    TROUPE_DETAIL_INLINE explicit Hold(Gate& gate) noexcept : gate_(gate) { gate_.Enter(); }
    TROUPE_DETAIL_INLINE ~Hold() noexcept(false) { gate_.Leave(); }

private:
    Gate& gate_;
};

/// The same, where a parallel loop may be running. That holds the gate already, and other threads must not touch it.
class HoldUnlessFrozen : Pinned {
public:
    explicit HoldUnlessFrozen(Gate& gate) noexcept : gate_(gate.frozen == nullptr ? &gate : nullptr) {
        gate_ != nullptr ? gate_->Enter() : void();
    }
    ~HoldUnlessFrozen() noexcept(false) { gate_ != nullptr ? gate_->Leave() : void(); }

private:
    Gate* gate_;
};

/// Holds a gate for a scope in which any change is misuse.
class Freeze : Pinned {
public:
    Freeze(Gate& gate, const char* reason) noexcept : gate_(gate), frozen_(gate.frozen, reason) { gate_.Enter(); }
    ~Freeze() { gate_.LeaveUnsettled(); }

private:
    Gate& gate_;
    Override<const char*> frozen_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "gate.ipp"
#endif
