#pragma once

#include "../core/misuse.hpp"
#include "detail/coroutine_task.hpp"
#include "task_handle.hpp"

#include <bit>
#include <concepts>
#include <coroutine>
#include <cstdint>
#include <optional>
#include <utility>

namespace troupe {

namespace detail {

/// The base of what a coroutine may await. `Suspend` tells the task what to wait for.
class Awaiter {
public:
    [[nodiscard]] bool IsOver() const noexcept { return false; }
    void await_resume() const noexcept {}
};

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

class JoinAwaiter : public Awaiter {
public:
    explicit JoinAwaiter(TaskHandle task) noexcept : task_(std::move(task)) {}

    [[nodiscard]] bool IsOver() const noexcept { return !task_.IsActive(); }

    void Suspend(CoroutineTask& task) const {
        Task* const other = task_.task_.Get();
        if (other == &task) {
            Misuse({"co_await: a coroutine cannot wait for its own end."});
        }
        task.WaitForEndOf(*other);
    }

private:
    TaskHandle task_;
};

} // namespace detail

/// `co_await WaitSeconds(1.5)`: of scene time, and at least until the next frame.
class [[nodiscard]] WaitSeconds : public detail::Awaiter {
public:
    explicit WaitSeconds(double seconds)
        : seconds_(std::bit_cast<std::uint64_t>(detail::RequireSeconds("WaitSeconds", seconds))) {}

private:
    friend struct detail::Suspension<WaitSeconds>;

    void Suspend(detail::CoroutineTask& task) const { task.WaitFor(std::bit_cast<double>(seconds_)); }

    std::uint64_t seconds_; ///< As bits, or g++ for ARM prints a note about its ABI at every `co_await`.
};

/// `Timestep dt = co_await WaitNextFrame()`. For a coroutine that was started for `FixedUpdate`, the next tick.
class [[nodiscard]] WaitNextFrame : public detail::Awaiter {
    friend struct detail::Suspension<WaitNextFrame>;

    void Suspend(detail::CoroutineTask& task) {
        task_ = &task;
        task.WaitTurn();
    }

    Timestep await_resume() const noexcept { return task_->GetLane().dt; }

    const detail::Task* task_ = nullptr;
};

/// `co_await WaitUntil([&] { return door.open; })`. It is tested at once, and then once a frame.
template <std::predicate Condition>
class [[nodiscard]] WaitUntil : public detail::Awaiter {
public:
    explicit WaitUntil(Condition condition) : condition_(std::move(condition)) {}

private:
    friend struct detail::Suspension<WaitUntil>;

    [[nodiscard]] bool IsOver() { return static_cast<bool>(condition_()); }

    void Suspend(detail::CoroutineTask& task) {
        task.WaitFor({[](void* self) { return static_cast<WaitUntil*>(self)->IsOver(); }, this});
    }

    Condition condition_;
};

/// `Hit hit = co_await WaitForEvent<Hit>()`. The coroutine goes on inside the delivery, so a loop of these misses none.
template <std::copy_constructible E>
class [[nodiscard]] WaitForEvent : public detail::Awaiter {
public:
    WaitForEvent() = default;

    /// Only an event that is addressed to `id`. The coroutine ends if that entity is dead, or dies first.
    explicit WaitForEvent(EntityId id) : address_(id) {
        if (!id) {
            detail::Misuse({"WaitForEvent<", detail::DisplayName(detail::typeInfoOf<E>),
                            ">: the address is the null entity. Leave it out to wait for any such event."});
        }
    }

private:
    friend struct detail::Suspension<WaitForEvent>;

    void Suspend(detail::CoroutineTask& task) {
        task_ = &task;
        task.ListenFor<E>(address_);
    }

    E await_resume() const { return *static_cast<const E*>(task_->GetEvent()); }

    std::optional<EntityId> address_;
    const detail::CoroutineTask* task_ = nullptr;
};

} // namespace troupe
