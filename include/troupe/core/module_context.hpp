/// @file
/// Lets a plug-in share its host's misuse handler and current input. Include `<troupe/core.hpp>`.
#pragma once

#include "detail/globals.hpp"

namespace troupe {

/// A handle to the misuse handler and the current input of one module: a program or a shared library.
///
/// Each module starts with its own. A host passes `GetModuleContext()` to a plug-in, which gives it to
/// `SetModuleContext`. `ModuleContext{}` means the calling module's own.
class ModuleContext {
    friend ModuleContext GetModuleContext() noexcept;
    friend void SetModuleContext(ModuleContext context) noexcept;

    detail::Globals* globals_ = nullptr;
};

/// Returns the context that this module uses. Call it in the host, and hand the result to each plug-in.
[[nodiscard]] inline ModuleContext GetModuleContext() noexcept {
    ModuleContext context;
    context.globals_ = &detail::CurrentGlobals();
    return context;
}

/// Makes this module use another's misuse handler and current input. Call it in a plug-in, before that uses troupe.
inline void SetModuleContext(ModuleContext context) noexcept {
    detail::hostGlobals = context.globals_ == &detail::ownGlobals ? nullptr : context.globals_;
}

} // namespace troupe
