/// @file
/// `Coroutine`, a function that can wait, and `StartCoroutine`. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/detail/override.hpp"
#include "../scene/detail/scene_access.hpp"
#include "detail/coroutine_task.hpp"
#include "detail/promise.hpp"
#include "task_handle.hpp"
#include "task_owner.hpp"
#include "waits.hpp"

#include <concepts>
#include <type_traits>
#include <utility>

namespace troupe {

/// The return type of a function that can wait. `T` is what its `co_return` gives to the coroutine that awaits it.
///
/// ```cpp
/// struct Door : ScriptableEntity {
///     void OnStart() { StartCoroutine(Swing()); }
///     Coroutine<> Swing() {
///         open = true;
///         co_await WaitSeconds(2);
///         open = false;
///     }
///     bool open = false;
/// };
/// ```
///
/// A coroutine does nothing until it is given to `StartCoroutine` or awaited by another, and doing either twice is
/// misuse. It can await `WaitSeconds`, `WaitNextFrame`, `WaitUntil`, `WaitForEvent`, a `TaskHandle`, or another
/// `Coroutine`, which then runs as part of it. Anything else is a compile error.
///
/// Take parameters by value, since a coroutine outlasts the statement that calls it. Do not hold a reference to a
/// component across a wait, since components move between frames. Passing one draws a warning.
///
/// A coroutine belongs to a script if it is that script's member, or its first parameter is a reference to that script.
/// It then ends with the script, whether or not it has begun, and so do the coroutines that await it. Calling it from
/// the script's constructor is misuse.
///
/// An exception goes to the awaiting coroutine. If none catches it, it comes out of the call that resumed the
/// coroutine.
template <class T = void>
class [[nodiscard]] Coroutine {
public:
    /// Tells the compiler how to build the coroutine. A game has no use for it.
    using promise_type = detail::Promise<T>;

private:
    friend promise_type;
    friend detail::OwnedFrame detail::TakeFrame<T>(const char*, Coroutine&);

    explicit Coroutine(detail::OwnedFrame frame) noexcept : frame_(std::move(frame)) {}

    detail::OwnedFrame frame_;
};

/// Runs `coroutine` now, up to its first wait. After that it goes by `clock`, as a timer from `After` does, until it
/// finishes or `owner` ends. Returns a handle, which need not be kept.
///
/// If the owner is disabled or the scene is stopped, it begins in the first frame in which it can. Misuse if it has
/// been started or awaited already, or the owner is a dead entity.
template <class T>
TaskHandle StartCoroutine(const TaskOwner& owner, Coroutine<T> coroutine, Scene::TaskClock clock = Phase::Update) {
    return detail::CoroutineTask::Start(detail::Task::Make<detail::CoroutineTask>(owner), owner,
                                        detail::TakeFrame("StartCoroutine", coroutine), clock);
}

/// Starts a coroutine that belongs to a script, with that script as its owner: `StartCoroutine(Blink())`.
///
/// The handle is not active if the script has already ended. Misuse if the coroutine belongs to no script.
template <class T>
TaskHandle StartCoroutine(Coroutine<T> coroutine, Scene::TaskClock clock = Phase::Update) {
    detail::OwnedFrame root = detail::TakeFrame("StartCoroutine", coroutine);
    const ScriptableEntity* const script = detail::CoroutineTask::RequireScript(root);
    if (script == nullptr) {
        return {};
    }
    return detail::CoroutineTask::Start(detail::Task::Make<detail::CoroutineTask>(*script), *script, std::move(root),
                                        clock);
}

/// Starts a lambda that takes nothing and returns `Coroutine<>`, and keeps its captures for as long as it runs.
///
/// Pass the lambda uncalled. If you call it yourself, its captures die at the end of that statement.
template <class Function>
    requires std::same_as<std::invoke_result_t<Function&>, Coroutine<>>
TaskHandle StartCoroutine(const TaskOwner& owner, Function function, Scene::TaskClock clock = Phase::Update) {
    using Closure = detail::ClosureTask<Function>;
    const auto task = detail::Task::Make<Closure>(owner, std::move(function));
    Coroutine<> coroutine = [&] {
        const detail::Override starting(detail::FrameMemory::starting, &detail::HeapOf(owner.GetScene()));
        return static_cast<Closure&>(*task).function.value();
    }();
    return detail::CoroutineTask::Start(task, owner, detail::TakeFrame("StartCoroutine", coroutine), clock);
}

} // namespace troupe
