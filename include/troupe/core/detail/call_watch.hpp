#pragma once

#include "../config.hpp"
#include "pinned.hpp"

#include <cstdint>

namespace troupe::detail {

/// Tells its owner when the hook, timer, listener or system that is running now has returned. Whatever calls one of
/// those makes a `WatchedCall` around it, or calls `End` after it if it is always the outermost.
class CallWatch : Pinned {
public:
    /// Watches the innermost call, unless one around it is being watched already.
    void Watch() noexcept {
        now_ = Mark{static_cast<std::uint64_t>(now_) + 1};
        since_ = IsWatching() ? since_ : now_;
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsWatching() const noexcept { return since_ != Mark{}; }

    TROUPE_DETAIL_INLINE void End() noexcept {
        if (TROUPE_DETAIL_RARELY(IsWatching())) {
            EndIfOlder(Mark{});
        }
    }

    void (*onEnd)(void* owner) noexcept = nullptr;
    void* owner = nullptr;

private:
    friend class WatchedCall;

    /// A type of its own, so that the optimiser drops a `WatchedCall` around code that only does arithmetic.
    enum class Mark : std::uint64_t {};

    TROUPE_DETAIL_COLD void EndIfOlder(Mark began) noexcept {
        if (began < since_) {
            since_ = Mark{};
            onEnd(owner);
        }
    }

    Mark now_{};
    Mark since_{}; ///< The calls that began before this are watched.
};

/// A scope guard for one call of the game's code.
class WatchedCall : Pinned {
public:
    TROUPE_DETAIL_INLINE explicit WatchedCall(CallWatch& watch) noexcept : watch_(watch), began_(watch.now_) {}

    TROUPE_DETAIL_INLINE ~WatchedCall() {
        if (TROUPE_DETAIL_RARELY(watch_.now_ != began_)) {
            watch_.EndIfOlder(began_);
        }
    }

private:
    CallWatch& watch_;
    CallWatch::Mark began_;
};

} // namespace troupe::detail
