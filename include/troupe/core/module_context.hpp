#pragma once

#include "config.hpp"
#include "fwd.hpp"

#include <atomic>
#include <string_view>

namespace troupe {

/// Receives the report of a misuse. It may throw; if it returns, the program aborts.
using MisuseHandler = void (*)(std::string_view message);

namespace detail {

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

/// All the global state there is.
struct Globals {
    std::atomic<MisuseHandler> misuseHandler{nullptr};
    ThreadInput& (*threadInput)() noexcept = &OwnThreadInput;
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

} // namespace detail

/// A handle to one module's misuse handler and current input. `ModuleContext{}` means "this module's own".
class ModuleContext {
    friend ModuleContext GetModuleContext() noexcept;
    friend void SetModuleContext(ModuleContext context) noexcept;

    detail::Globals* globals_ = nullptr;
};

/// Call in the host, and hand the result to each plug-in.
[[nodiscard]] inline ModuleContext GetModuleContext() noexcept {
    ModuleContext context;
    context.globals_ = &detail::CurrentGlobals();
    return context;
}

/// Call in a plug-in, before it uses troupe, to share the host's misuse handler and current input.
inline void SetModuleContext(ModuleContext context) noexcept {
    detail::hostGlobals = context.globals_ == &detail::ownGlobals ? nullptr : context.globals_;
}

} // namespace troupe
