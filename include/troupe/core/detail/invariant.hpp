#pragma once

#include "../config.hpp"
#include "../misuse.hpp"

namespace troupe::detail {

/// Reports a fault of troupe's own. It is checked in every build, so it is for the `Validate` functions.
inline void Ensure(bool holds, const char* invariant) {
    if (!holds) {
        Misuse({"internal error: this does not hold: ", invariant});
    }
}

} // namespace troupe::detail

// Checks troupe's own reasoning, in troupe's own tests. A game's build leaves it out, with or without NDEBUG.
#ifdef TROUPE_DETAIL_ASSERTIONS
#define TROUPE_DETAIL_ASSERT(condition) ::troupe::detail::Ensure(condition, #condition)
#else
#define TROUPE_DETAIL_ASSERT(condition) static_cast<void>(0)
#endif
