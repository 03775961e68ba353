#pragma once

#include "../../core/detail/loan.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/misuse.hpp"
#include "../task_handle.hpp"
#include "awaiter.hpp"
#include "coroutine_frame.hpp"
#include "coroutine_task.hpp"
#include "frame_memory.hpp"
#include "kept_value.hpp"

#include <concepts>
#include <coroutine>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace troupe {
template <class T>
class Coroutine;
}

namespace troupe::detail {

/// The part of a promise that takes what `co_return` gives.
template <class T>
struct ResultFrame : Frame {
    using Frame::Frame;

    template <std::convertible_to<T> Value = T>
    void return_value(Value&& value) {
        result.Emplace(std::forward<Value>(value));
    }

    KeptValue<T> result;
};

template <>
struct ResultFrame<void> : Frame {
    using Frame::Frame;

    void return_void() const noexcept {}
};

/// Runs another coroutine as part of the one that awaits it.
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
            if (!frame.result.IsFull()) {
                Misuse({"co_await: a Coroutine<", DisplayName(typeInfoOf<T>), "> ended without co_return."});
            }
            return std::move(frame.result.value);
        }
    }

private:
    OwnedFrame callee_;
    CoroutineTask* task_ = nullptr;
};

/// Misuse if the coroutine has been started or awaited.
template <class T>
OwnedFrame TakeFrame(const char* operation, Coroutine<T>& coroutine) {
    (void)coroutine.frame_.Require(operation);
    return std::move(coroutine.frame_);
}

/// Admits only troupe's waits. Any other would resume the coroutine behind its owner's back.
template <class T>
struct Promise : ResultFrame<T>, FrameMemory {
    using NeedsStarting = void; ///< For `CheckCallbackResult`.
    using ResultFrame<T>::ResultFrame;

    Coroutine<T> get_return_object() noexcept { return Own(std::coroutine_handle<Promise>::from_promise(*this)); }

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

protected:
    Coroutine<T> Own(std::coroutine_handle<> coroutine) noexcept {
        this->handle = coroutine;
        return Coroutine<T>(OwnedFrame(this));
    }
};

/// For a coroutine that takes a reference or a pointer, among `Count` parameters. It notes where its arguments are,
/// since only its task will know the scene. Those that were passed by value are in the frame, and so in no pool.
template <class T, std::size_t Count>
struct BorrowingPromise : Promise<T> {
    BorrowingPromise() = default; // clang does not pass a lambda itself

    template <class... Arguments>
    explicit BorrowingPromise(Arguments&... arguments) : Promise<T>(arguments...) {
        Loan* next = noted;
        ((*next = Loan(arguments), next += next->address != nullptr ? 1 : 0), ...);
        this->loans = noted;
    }

    Coroutine<T> get_return_object() noexcept {
        return this->Own(std::coroutine_handle<BorrowingPromise>::from_promise(*this));
    }

    Loan noted[Count + 1];
};

} // namespace troupe::detail

template <class T, class... Ps>
    requires(troupe::detail::MayBorrow<Ps> || ...)
struct std::coroutine_traits<troupe::Coroutine<T>, Ps...> {
    using promise_type = troupe::detail::BorrowingPromise<T, sizeof...(Ps)>;
};
