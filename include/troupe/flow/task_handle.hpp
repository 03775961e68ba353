/// @file
/// `TaskHandle`, which names a timer or a running coroutine. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "detail/task_ref.hpp"

namespace troupe {

namespace detail {
class JoinAwaiter;
}

/// Names a timer or a running coroutine, so that you can cancel it or ask about it. A coroutine can `co_await` a handle
/// to wait for that task's end.
///
/// A handle does not own its task: drop it, copy it, or keep it past the scene's end. A copy names the same task, so a
/// script that keeps a handle should leave it out of its copy constructor. If the scene has an allocator of its own,
/// that must outlive the handle.
class TaskHandle {
public:
    /// Makes a handle that names no task, and is not active.
    TaskHandle() = default;

    /// Names a task that has just been started. Only troupe calls this.
    explicit TaskHandle(detail::TaskRef task) noexcept : task_(static_cast<detail::TaskRef&&>(task)) {}

    /// Ends the task now. Harmless if it has ended. A coroutine that cancels itself runs on to its next `co_await`.
    void Cancel() const;

    /// Returns false once the task has finished, been cancelled, or lost its owner.
    [[nodiscard]] bool IsActive() const noexcept;

    /// Returns the seconds of scene time until the task next runs, or zero if it is not waiting for a time.
    [[nodiscard]] double GetRemaining() const;

private:
    friend class detail::JoinAwaiter;

    detail::TaskRef task_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/task_handle.ipp"
#endif
