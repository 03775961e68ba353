#pragma once

#include "../config.hpp"
#include "../fwd.hpp"
#include "atomic.hpp"

#include <string_view>

namespace troupe::detail {

class OpenScope;
struct InputSnapshot;

/// A thread's current input. Both are null until the first `Input::Poll` or `Input::Scope`.
struct ThreadInput {
    const InputSnapshot* snapshot = nullptr; ///< What queries read. A fixed tick points it at its own edges.
    InputState* state = nullptr;
};

inline thread_local constinit ThreadInput ownThreadInput;

inline ThreadInput& OwnThreadInput() noexcept {
    return ownThreadInput;
}

/// The head of the list of what the coroutine that this thread is running has opened. Null outside a coroutine.
inline thread_local constinit OpenScope** ownOpenScopes = nullptr;

inline OpenScope**& OwnOpenScopes() noexcept {
    return ownOpenScopes;
}

/// All the global state there is.
struct Globals {
    Atomic<void (*)(std::string_view)> misuseHandler;
    ThreadInput& (*threadInput)() noexcept = &OwnThreadInput;
    OpenScope**& (*openScopes)() noexcept = &OwnOpenScopes;
};

inline constinit Globals ownGlobals;
inline constinit Globals* hostGlobals = nullptr;

inline Globals& CurrentGlobals() noexcept {
    return hostGlobals != nullptr ? *hostGlobals : ownGlobals;
}

/// Out of line and pure, so that a loop of input queries holds no indirect call and can still be optimised.
TROUPE_DETAIL_PURE TROUPE_DETAIL_NOINLINE inline ThreadInput& HostThreadInput() noexcept {
    return hostGlobals->threadInput();
}

TROUPE_DETAIL_INLINE ThreadInput& CurrentThreadInput() noexcept {
    return TROUPE_DETAIL_RARELY(hostGlobals != nullptr) ? HostThreadInput() : ownThreadInput;
}

TROUPE_DETAIL_INLINE OpenScope**& CurrentOpenScopes() noexcept {
    return TROUPE_DETAIL_RARELY(hostGlobals != nullptr) ? hostGlobals->openScopes() : ownOpenScopes;
}

} // namespace troupe::detail
