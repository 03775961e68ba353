/// @file
/// `After` and `Every`, which call a function later, on scene time. Include `<troupe/flow.hpp>`.
#pragma once

#include "detail/timer_task.hpp"
#include "task_handle.hpp"
#include "task_owner.hpp"

#include <concepts>

namespace troupe {

/// Calls `action()` once, in the first frame or tick that is at least `seconds` from now, and never in the present one.
/// `clock` is the `Phase` to run in, on scene time; or `Scene::UnscaledTime`, which goes on while the scene is paused.
/// Returns a handle, which need not be kept.
///
/// ```cpp
/// void OnStart() { After(*this, 3, [this] { GetEntity().Destroy(); }); }
/// ```
///
/// The timer ends with `owner`, and `action` may cancel it or destroy that owner. Timers fire in the order of their
/// times, and on a tie in the order they were started. A negative time counts as zero, and an infinite one never comes.
/// Misuse if the time is NaN, or the owner is a dead entity.
template <std::invocable Action>
TaskHandle After(const TaskOwner& owner, double seconds, Action action, Scene::TaskClock clock = Phase::Update) {
    return detail::TimerTask::Start("After",
                                    detail::Task::Make<detail::TimerFor<Action>>(owner, static_cast<Action&&>(action)),
                                    owner, seconds, false, clock);
}

/// Calls `action()` once for each period of `seconds` that passes, until the timer is cancelled or `owner`
/// ends. A period of zero means once a frame or tick. In all else it is like `After`.
///
/// Each period counts from when the last was due, so the timer does not drift. A long frame calls `action` once for
/// each period, up to 64 times, and drops any further periods.
template <std::invocable Action>
TaskHandle Every(const TaskOwner& owner, double seconds, Action action, Scene::TaskClock clock = Phase::Update) {
    return detail::TimerTask::Start("Every",
                                    detail::Task::Make<detail::TimerFor<Action>>(owner, static_cast<Action&&>(action)),
                                    owner, seconds, true, clock);
}

/// Calls a member function of `script`, which takes nothing and owns the timer: `After<&Bomb::Explode>(*this, 3)`. In
/// all else it is like the `After` or `Every` that takes a function. If the catalog describes the method, a saved game
/// has the timer.
/// @{
template <auto Member, std::derived_from<ScriptableEntity> S>
    requires std::is_invocable_v<decltype(Member), S&>
TaskHandle After(S& script, double seconds, Scene::TaskClock clock = Phase::Update) {
    return troupe::After(TaskOwner(script), seconds, detail::MethodCall<Member, S>{detail::AddressOf(script)}, clock);
}

template <auto Member, std::derived_from<ScriptableEntity> S>
    requires std::is_invocable_v<decltype(Member), S&>
TaskHandle Every(S& script, double seconds, Scene::TaskClock clock = Phase::Update) {
    return troupe::Every(TaskOwner(script), seconds, detail::MethodCall<Member, S>{detail::AddressOf(script)}, clock);
}
/// @}

} // namespace troupe
