#pragma once

#include "../../core/config.hpp"
#include "../../core/fwd.hpp"
#include "../../core/module_context.hpp"
#include "input_snapshot.hpp"

namespace troupe::detail {

TROUPE_DETAIL_INLINE const InputSnapshot& CurrentSnapshot() noexcept {
    const InputSnapshot* const snapshot = CurrentThreadInput().snapshot;
    return snapshot != nullptr ? *snapshot : NoInput;
}

/// With no `Input::Scope`, this is the thread's own state, which is made on first use.
InputState& CurrentInputState();

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "current_input.ipp"
#endif
