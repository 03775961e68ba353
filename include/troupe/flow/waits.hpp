/// @file
/// What a `Coroutine` can `co_await`: a time, a frame, a condition or an event. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/detail/type_info.hpp"
#include "../core/misuse.hpp"
#include "detail/awaiter.hpp"
#include "detail/coroutine_task.hpp"
#include "detail/seconds.hpp"
#include "task_handle.hpp"

#include <bit>
#include <concepts>
#include <cstdint>
#include <utility>

namespace troupe {

/// Waits for a length of time on the coroutine's clock: `co_await WaitSeconds(1.5)`. The coroutine goes on when a timer
/// from `After` would fire, which is never in the present frame or tick.
class [[nodiscard]] WaitSeconds : public detail::Awaiter {
public:
    /// A negative time counts as zero, and an infinite one never comes. Misuse if it is NaN.
    explicit WaitSeconds(double seconds)
        : seconds_(std::bit_cast<std::uint64_t>(detail::RequireSeconds("WaitSeconds", seconds))) {}

private:
    friend struct detail::Suspension<WaitSeconds>;

    void Suspend(detail::CoroutineTask& task) const { task.WaitFor(std::bit_cast<double>(seconds_)); }

    std::uint64_t seconds_; ///< As bits, or g++ for ARM prints a note about its ABI at every `co_await`.
};

/// Waits for the next frame, and gives its length: `Timestep dt = co_await WaitNextFrame()`. A coroutine that was
/// started for `Phase::FixedUpdate` waits for the next tick.
class [[nodiscard]] WaitNextFrame : public detail::Awaiter {
    friend struct detail::Suspension<WaitNextFrame>;

    void Suspend(detail::CoroutineTask& task) {
        task_ = &task;
        task.WaitTurn();
    }

    Timestep await_resume() const noexcept { return task_->GetTimestep(); }

    const detail::Task* task_ = nullptr;
};

/// Waits for a condition: `co_await WaitUntil([&] { return door.open; })`. The condition is tested at once, and the
/// coroutine goes straight on if it holds. Otherwise it is tested once in each frame or tick.
///
/// If a later test throws, the exception comes out of `Scene::Update`, and the coroutine goes on waiting.
template <std::predicate Condition>
class [[nodiscard]] WaitUntil : public detail::Awaiter {
public:
    /// Keeps `condition` for the length of the wait.
    explicit WaitUntil(Condition condition) : condition_(std::move(condition)) {}

private:
    friend struct detail::Suspension<WaitUntil>;

    [[nodiscard]] bool IsOver() { return static_cast<bool>(condition_()); }

    void Suspend(detail::CoroutineTask& task) {
        task.WaitFor({[](void* self) { return static_cast<WaitUntil*>(self)->IsOver(); }, this});
    }

    Condition condition_;
};

/// Waits for an event on the scene's channel, and gives a copy of it: `Hit hit = co_await WaitForEvent<Hit>()`.
///
/// The coroutine goes on inside the delivery, so a loop on this wait alone misses no event. Events are not kept if they
/// come during another wait, while the coroutine is running or its owner is disabled, or after `Scene::Stop`.
template <std::copy_constructible E>
class [[nodiscard]] WaitForEvent : public detail::Awaiter {
public:
    /// Waits for any `E`, addressed or not.
    WaitForEvent() = default;

    /// Waits for an `E` that is addressed to `id`. The coroutine ends if that entity is dead, or dies first. Misuse if
    /// `id` is null, or is an `Entity` of another scene than the coroutine's.
    explicit WaitForEvent(EntityId::Argument id) : address_(id) {
        if (id == EntityId()) {
            detail::Misuse({"WaitForEvent<", detail::DisplayName(detail::typeInfoOf<E>),
                            ">: the address is the null entity. Leave it out to wait for any such event."});
        }
    }

private:
    friend struct detail::Suspension<WaitForEvent>;

    void Suspend(detail::CoroutineTask& task) {
        task_ = &task;
        task.ListenFor<E>(detail::WorldOf(task.GetScene().GetRegistry()).Own("WaitForEvent", address_));
    }

    E await_resume() const { return *static_cast<const E*>(task_->GetEvent()); }

    EntityId::Argument address_; ///< Null for any.
    const detail::CoroutineTask* task_ = nullptr;
};

} // namespace troupe
