#pragma once

#include "detail/task.hpp"

#include <utility>

namespace troupe {

namespace detail {
class JoinAwaiter;
}

/// Names a timer or a running coroutine. It does not own it: drop it, copy it, or keep it past the scene's end. Only a
/// scene's own allocator must outlive it.
class TaskHandle {
public:
    TaskHandle() = default;
    explicit TaskHandle(detail::TaskRef task) noexcept : task_(std::move(task)) {}

    /// Ends it now. Harmless if it has ended.
    void Cancel() const {
        if (detail::Task* const task = task_.Get()) {
            task->Cancel();
        }
    }

    /// False once it has finished, been cancelled, or lost its owner.
    [[nodiscard]] bool IsActive() const noexcept { return task_.Get() != nullptr && task_.Get()->IsActive(); }

    /// The seconds of scene time until it next runs; or zero if it is not waiting for a time.
    [[nodiscard]] double GetRemaining() const { return task_.Get() != nullptr ? task_.Get()->GetRemaining() : 0; }

private:
    friend class detail::JoinAwaiter;

    detail::TaskRef task_;
};

} // namespace troupe
