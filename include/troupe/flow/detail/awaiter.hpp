#pragma once

#include "../../core/config.hpp"
#include "../task_handle.hpp"
#include "coroutine_task.hpp"

#include <coroutine>

namespace troupe::detail {

/// The base of what a coroutine may await. `Suspend` tells the task what to wait for.
class Awaiter {
public:
    [[nodiscard]] bool IsOver() const noexcept { return false; }
    void await_resume() const noexcept {}
};

/// Fits a wait to the protocol of `co_await`.
template <class Wait>
struct Suspension {
    [[nodiscard]] bool await_ready() const noexcept { return false; }

    /// A coroutine that has lost its owner goes no further, even if there is nothing to wait for.
    template <class Promise>
    bool await_suspend(std::coroutine_handle<Promise> coroutine) {
        CoroutineTask& task = *coroutine.promise().task;
        const bool over = task.IsActive() && wait.IsOver();
        if (task.IsActive() && !over) {
            wait.Suspend(task);
        }
        return !over || !task.IsActive();
    }

    decltype(auto) await_resume() { return wait.await_resume(); }

    Wait wait;
};

/// Waits for the end of another task.
class JoinAwaiter : public Awaiter {
public:
    explicit JoinAwaiter(TaskHandle task) noexcept : task_(static_cast<TaskHandle&&>(task)) {}

    [[nodiscard]] bool IsOver() const noexcept { return !task_.IsActive(); }
    void Suspend(CoroutineTask& task) const;

private:
    TaskHandle task_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "awaiter.ipp"
#endif
