#pragma once

#include "../config.hpp"

namespace troupe::detail {

#if TROUPE_DETAIL_EXCEPTIONS
template <class Work>
TROUPE_DETAIL_COLD void RetryUntilDone(const Work& work) {
    for (bool done = false; !done;) {
        try {
            work();
            done = true;
        } catch (...) { // NOLINT(bugprone-empty-catch): the first one wins
        }
    }
}
#endif

/// Has `work` finish though the game's code throws in it, and then passes the first exception on. It is called again
/// after each, so it must keep its place.
template <class Work>
TROUPE_DETAIL_INLINE void Persist(const Work& work) {
#if TROUPE_DETAIL_EXCEPTIONS
    try {
        work();
    } catch (...) {
        RetryUntilDone(work);
        throw;
    }
#else
    work();
#endif
}

} // namespace troupe::detail
