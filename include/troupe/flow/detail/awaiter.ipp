#pragma once

#include "awaiter.hpp"

#include "../../core/misuse.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void JoinAwaiter::Suspend(CoroutineTask& task) const {
    Task* const other = task_.task_.Get();
    if (other == &task) {
        Misuse({"co_await: a coroutine cannot wait for its own end."});
    }
    task.WaitForEndOf(*other);
}

} // namespace troupe::detail
