#pragma once

#include "../config.hpp"
#include "pinned.hpp"

namespace troupe::detail {

/// Runs an action when the scope ends, by return or by exception.
template <class Action>
class Finally : Pinned {
public:
    TROUPE_DETAIL_INLINE explicit Finally(Action action) : action_(static_cast<Action&&>(action)) {}
    TROUPE_DETAIL_INLINE ~Finally() { action_(); }

private:
    Action action_;
};

} // namespace troupe::detail
