#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/misuse.hpp"
#include "lifeline.hpp"
#include "task.hpp"

#include <coroutine>
#include <exception>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

namespace troupe::detail {

class CoroutineTask;

/// The untyped part of a coroutine's promise.
struct Frame : Pinned {
    Frame() = default;

    /// The compiler passes the coroutine's arguments, after the object if it is a member.
    template <class First, class... Rest>
    explicit Frame([[maybe_unused]] First& first, Rest&... /*rest*/) {
        if constexpr (std::is_convertible_v<First*, const ScriptableEntity*>) {
            Watch(first);
        }
    }

    [[nodiscard]] std::suspend_always initial_suspend() const noexcept { return {}; }
    [[nodiscard]] std::suspend_always final_suspend() const noexcept { return {}; }
    void unhandled_exception() noexcept { exception = std::current_exception(); }

    void Rethrow() const {
        if (exception != nullptr) {
            std::rethrow_exception(exception);
        }
    }

    /// Once this is true, `script` may point at freed memory, or at another script.
    [[nodiscard]] bool HasLostScript() const noexcept {
        return script != nullptr && !(scriptWatch.IsActive() && Scene::IsScriptAlive(*script));
    }

    std::coroutine_handle<> handle;
    CoroutineTask* task = nullptr;
    Frame* caller = nullptr;
    const ScriptableEntity* script = nullptr; ///< Whose member it is, or its first argument.
    Lifeline scriptWatch;
    std::exception_ptr exception;

private:
    /// From the call on, since the script may end before the coroutine begins.
    void Watch(const ScriptableEntity& watched) {
        SceneState& state = SceneOf(ScriptTraits<const ScriptableEntity>::LinkOf(watched), "calling a Coroutine");
        script = &watched;
        if (Scene::IsScriptAlive(watched)) {
            const auto listener = [this](const Scene::LifecycleEvent& event) {
                if (event.script == script) {
                    scriptWatch.Cut();
                }
            };
            scriptWatch.Subscribe<Scene::LifecycleEvent>(state.events, listener, watched.GetEntity().GetId());
        }
    }
};

/// Owns a coroutine's memory.
class OwnedFrame {
public:
    explicit OwnedFrame(Frame* frame) noexcept : frame_(frame) {}
    OwnedFrame(OwnedFrame&& other) noexcept : frame_(other.Take()) {}
    OwnedFrame& operator=(OwnedFrame other) noexcept {
        std::swap(frame_, other.frame_);
        return *this;
    }
    ~OwnedFrame() {
        if (frame_ != nullptr) {
            frame_->handle.destroy();
        }
    }

    [[nodiscard]] Frame* Take() noexcept { return std::exchange(frame_, nullptr); }

    [[nodiscard]] Frame& Require(const char* operation) const {
        if (frame_ == nullptr) {
            Misuse({operation, ": this Coroutine has been started or awaited already. Call the function again."});
        }
        return *frame_;
    }

private:
    Frame* frame_;
};

/// A coroutine and those that it is awaiting, as a stack. One loop resumes them all, so that neither a long chain nor
/// a long series of them uses up the real stack.
class CoroutineTask : public Task {
public:
    /// A condition that is tested in each turn without resuming.
    struct Poll {
        bool (*holds)(void*) = nullptr;
        void* condition = nullptr;
    };

    /// Runs it to its first wait.
    void Launch(OwnedFrame root) {
        const DeferScope keepThis = GetScene().GetRegistry().Defer();
        Push(std::move(root));
        if (MayRunNow()) {
            Resume();
        } else {
            WaitTurn();
        }
    }

    void Push(OwnedFrame owned) {
        Frame& frame = owned.Require("co_await");
        if (frame.HasLostScript()) {
            Cancel();
        } else if (frame.script == GetScript()) {
            frame.scriptWatch.Drop(); // the task ends with its owner anyway
        } else {
            frame.scriptWatch.Tie(*this);
        }
        frame.task = this;
        frame.caller = std::exchange(top_, owned.Take());
        pushed_ = true;
    }

    /// Hands the frame that has just finished to the one that awaited it.
    [[nodiscard]] OwnedFrame TakeFinished() noexcept { return std::move(finished_); }

    void WaitFor(Poll poll) {
        poll_ = poll;
        WaitTurn();
    }
    using Task::WaitFor;

    /// Like waits in a row share a listener. A new one would miss an event whose delivery had already begun.
    /// The task ends with the entity that it listens for, since nothing else could resume it.
    template <class E>
    void ListenFor(std::optional<EntityId> address) {
        if (address && !GetScene().GetRegistry().IsAlive(*address)) {
            Cancel();
            return;
        }
        if (!ear_.line.IsActive() || !IsSameType(*ear_.type, typeInfoOf<E>) || ear_.address != address) {
            const auto listener = [this](const E& event) {
                if (ear_.open && MayRunNow()) {
                    ear_.open = false;
                    ear_.event = AddressOf(event);
                    Resume();
                }
            };
            EventChannel& events = GetScene().GetEvents();
            address ? ear_.line.Subscribe<E>(events, listener, *address) : ear_.line.Subscribe<E>(events, listener);
            ear_.line.Tie(*this);
            ear_.type = &typeInfoOf<E>;
            ear_.address = address;
        }
        ear_.open = true;
    }

    /// The one that has just resumed it.
    [[nodiscard]] const void* GetEvent() const noexcept { return ear_.event; }

    /// The caller holds the registry's deferral.
    void Resume() {
        WaitForSignal();
        for (bool more = true; more && IsActive();) {
            pushed_ = false;
            top_->handle.resume();
            more = pushed_ || top_->handle.done();
            if (top_->handle.done()) {
                Frame& done = *std::exchange(top_, top_->caller);
                finished_ = OwnedFrame(&done);
                done.scriptWatch.Drop();
                if (top_ == nullptr || !IsActive()) {
                    Cancel();
                    done.Rethrow();
                }
            }
        }
        if (!ear_.open) {
            ear_.line.Drop();
        }
    }

protected:
    void Release() noexcept override {
        ear_.line.Drop();
        finished_ = OwnedFrame(nullptr);
        while (top_ != nullptr) { // the innermost first, since it may refer to its callers' locals
            std::exchange(top_, top_->caller)->handle.destroy();
        }
    }

private:
    struct Ear {
        Lifeline line;
        const TypeInfo* type = nullptr;
        std::optional<EntityId> address;
        const void* event = nullptr;
        bool open = false;
    };

    void Run() override {
        if (poll_.holds != nullptr) {
            WaitTurn(); // first, so that a condition that throws is tested again
            if (!poll_.holds(poll_.condition)) {
                return;
            }
            poll_ = {};
        }
        Resume();
    }

    /// For running outside its lane, which a stopped scene does not run.
    [[nodiscard]] bool MayRunNow() const noexcept {
        return IsAwake() && !static_cast<const SceneState*>(WorldOf(GetScene().GetRegistry()).Host())->IsStopped();
    }

    Frame* top_ = nullptr;
    OwnedFrame finished_{nullptr};
    Poll poll_;
    Ear ear_;
    bool pushed_ = false;
};

} // namespace troupe::detail
