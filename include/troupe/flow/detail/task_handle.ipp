#pragma once

#include "../task_handle.hpp"

#include "task.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE void TaskHandle::Cancel() const {
    if (detail::Task* const task = task_.Get()) {
        task->Cancel();
    }
}

TROUPE_DETAIL_ONCE bool TaskHandle::IsActive() const noexcept {
    return task_.Get() != nullptr && task_.Get()->IsActive();
}

TROUPE_DETAIL_ONCE double TaskHandle::GetRemaining() const {
    return task_.Get() != nullptr ? task_.Get()->GetRemaining() : 0;
}

} // namespace troupe
