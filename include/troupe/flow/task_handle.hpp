/// @file
/// `TaskHandle`, which names a timer or a running coroutine. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/detail/callback_shape.hpp"
#include "../core/fwd.hpp"
#include "detail/task_ref.hpp"

namespace troupe {

namespace detail {
class JoinAwaiter;
class Participants;

/// See `TaskHandle::Find`.
TaskRef FindTimer(const ScriptableEntity& script, const TypeInfo& method);
} // namespace detail

/// Names a timer or a running coroutine, so that you can cancel it or ask about it. A coroutine can `co_await` a handle
/// to wait for that task's end.
///
/// A handle does not own its task: drop it, copy it, or keep it past the scene's end. A copy names the same task, so a
/// script that may be copied should reset its handles in `OnCreate`. If the scene has an allocator of its own, that
/// must outlive the handle.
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

    /// Says that the task is no part of the game's state, as a flash or a sound is not, and returns the handle.
    /// Snapshots, hashes and saved games then leave it out. It runs on through a restore, unless that takes its owner.
    const TaskHandle& MarkAsEffect() const noexcept;

    /// Returns the timer that `After<Member>` or `Every<Member>` started for a script, or a handle that is not active.
    /// Of several, it is the one that is due first. A saved game holds no handle, so use this after loading one.
    template <auto Member>
    [[nodiscard]] static TaskHandle Find(const ScriptableEntity& script) {
        return TaskHandle(detail::FindTimer(script, detail::typeInfoOf<detail::MethodKey<Member>>));
    }

private:
    friend class detail::Participants;
    friend class detail::JoinAwaiter;

    detail::TaskRef task_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/task_handle.ipp"
#endif
