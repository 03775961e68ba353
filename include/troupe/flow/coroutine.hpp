#pragma once

#include "../core/detail/signature.hpp"
#include "../core/misuse.hpp"
#include "detail/coroutine_task.hpp"
#include "detail/frame_memory.hpp"
#include "task_handle.hpp"
#include "task_owner.hpp"
#include "waits.hpp"

#include <concepts>
#include <coroutine>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

namespace troupe {

template <class T = void>
class Coroutine;

namespace detail {

template <class T>
struct ResultFrame : Frame {
    using Frame::Frame;

    template <std::convertible_to<T> Value = T>
    void return_value(Value&& value) {
        result.emplace(std::forward<Value>(value));
    }

    std::optional<T> result;
};

template <>
struct ResultFrame<void> : Frame {
    using Frame::Frame;

    void return_void() const noexcept {}
};

template <class T>
class CallAwaiter : public Awaiter {
public:
    explicit CallAwaiter(OwnedFrame callee) noexcept : callee_(std::move(callee)) {}

    void Suspend(CoroutineTask& task) {
        task_ = &task;
        task.Push(std::move(callee_));
    }

    T await_resume() const {
        const OwnedFrame owned = task_->TakeFinished();
        auto& frame = static_cast<ResultFrame<T>&>(owned.Require("co_await"));
        frame.Rethrow();
        if constexpr (!std::is_void_v<T>) {
            if (!frame.result) {
                Misuse({"co_await: a Coroutine<", DisplayName(typeInfoOf<T>), "> ended without co_return."});
            }
            return std::move(*frame.result);
        }
    }

private:
    OwnedFrame callee_;
    CoroutineTask* task_ = nullptr;
};

template <class T>
OwnedFrame TakeFrame(const char* operation, Coroutine<T>& coroutine) {
    (void)coroutine.frame_.Require(operation);
    return std::move(coroutine.frame_);
}

/// Admits only troupe's waits. Any other would resume the coroutine behind its owner's back.
template <class T>
struct Promise : ResultFrame<T>, FrameMemory {
    using ResultFrame<T>::ResultFrame;

    Coroutine<T> get_return_object() noexcept {
        this->handle = std::coroutine_handle<Promise>::from_promise(*this);
        return Coroutine<T>(OwnedFrame(this));
    }

    template <class U>
    static Suspension<CallAwaiter<U>> await_transform(Coroutine<U> callee) {
        return {CallAwaiter<U>(TakeFrame("co_await", callee))};
    }

    static Suspension<JoinAwaiter> await_transform(const TaskHandle& task) { return {JoinAwaiter(task)}; }

    template <class Wait>
    static Suspension<Wait> await_transform(Wait wait) {
        static_assert(std::is_base_of_v<Awaiter, Wait>,
                      "troupe: a Coroutine can await WaitSeconds, WaitNextFrame, WaitUntil, WaitForEvent, another "
                      "Coroutine or a TaskHandle. For anything else, poll it with WaitUntil.");
        return {std::move(wait)};
    }
};

template <class Function>
class ClosureTask final : public CoroutineTask {
public:
    explicit ClosureTask(Function callable) : function(std::move(callable)) {}

    std::optional<Function> function;

private:
    void Release() noexcept override {
        CoroutineTask::Release();
        function.reset();
    }
};

inline TaskHandle Launch(const std::shared_ptr<CoroutineTask>& task, const TaskOwner& owner, OwnedFrame root,
                         Phase phase) {
    Task::Adopt("StartCoroutine", task, owner, phase);
    if (task->IsActive()) {
        bool launched = false;
        const Finally undo([&] {
            if (!launched) { // nothing would ever resume it
                task->Cancel();
            }
        });
        task->Launch(std::move(root));
        launched = true;
    }
    return TaskHandle(task->GetRef());
}

} // namespace detail

/// What a coroutine returns. It does nothing until it is given to `StartCoroutine`, or awaited by another. If it is a
/// script's member, or its first parameter is a reference to a script, it ends with that script, begun or not.
template <class T>
class [[nodiscard]] Coroutine {
public:
    using promise_type = detail::Promise<T>;

private:
    friend promise_type;
    friend detail::OwnedFrame detail::TakeFrame<T>(const char*, Coroutine&);

    explicit Coroutine(detail::OwnedFrame frame) noexcept : frame_(std::move(frame)) {}

    detail::OwnedFrame frame_;
};

/// Runs it now, up to its first wait. After that it counts time, and is resumed, in `phase`.
template <class T>
TaskHandle StartCoroutine(const TaskOwner& owner, Coroutine<T> coroutine, Phase phase = Phase::Update) {
    return detail::Launch(detail::Task::Make<detail::CoroutineTask>(owner), owner,
                          detail::TakeFrame("StartCoroutine", coroutine), phase);
}

/// For a script's own member: `StartCoroutine(Blink())`. The script is the owner.
template <class T>
TaskHandle StartCoroutine(Coroutine<T> coroutine, Phase phase = Phase::Update) {
    detail::OwnedFrame root = detail::TakeFrame("StartCoroutine", coroutine);
    const detail::Frame& frame = root.Require("StartCoroutine");
    if (frame.HasLostScript()) {
        return {};
    }
    const ScriptableEntity* const script = frame.script;
    if (script == nullptr) {
        detail::Misuse({"StartCoroutine: this coroutine is not a member of a script. Give it an owner."});
    }
    return detail::Launch(detail::Task::Make<detail::CoroutineTask>(*script), *script, std::move(root), phase);
}

/// For a lambda. Pass it uncalled, and its captures are kept for as long as it runs.
template <class Function>
    requires std::same_as<std::invoke_result_t<Function&>, Coroutine<>>
TaskHandle StartCoroutine(const TaskOwner& owner, Function function, Phase phase = Phase::Update) {
    const auto task = detail::Task::Make<detail::ClosureTask<Function>>(owner, std::move(function));
    Coroutine<> coroutine = [&] {
        const detail::Override starting(detail::FrameMemory::starting, &detail::HeapOf(owner.GetScene()));
        return (*task->function)();
    }();
    return detail::Launch(task, owner, detail::TakeFrame("StartCoroutine", coroutine), phase);
}

} // namespace troupe
