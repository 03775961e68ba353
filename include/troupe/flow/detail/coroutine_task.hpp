#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/address_of.hpp"
#include "../../core/detail/type_info.hpp"
#include "../task_handle.hpp"
#include "../task_owner.hpp"
#include "coroutine_frame.hpp"
#include "kept_value.hpp"
#include "lifeline.hpp"
#include "task.hpp"

namespace troupe::detail {

/// A coroutine and those that it is awaiting, as a stack. One loop resumes them all, so that neither a long chain nor
/// a long series of them uses up the real stack.
class CoroutineTask : public Task {
public:
    /// A condition that is tested in each turn without resuming.
    struct Poll {
        bool (*holds)(void*) = nullptr;
        void* condition = nullptr;
    };

    CoroutineTask() noexcept;
    TROUPE_DETAIL_ONCE ~CoroutineTask() override;

    /// Gives `task`, which is a `CoroutineTask`, its owner, and runs `root` to its first wait.
    static TaskHandle Start(const CountedPtr<Task>& task, const TaskOwner& owner, OwnedFrame root,
                            Scene::TaskClock clock);

    /// Returns the script that `root` belongs to, or null if that has ended. Misuse if it never had one.
    static const ScriptableEntity* RequireScript(const OwnedFrame& root);

    void Push(OwnedFrame owned);

    /// Hands the frame that has just finished to the one that awaited it.
    [[nodiscard]] OwnedFrame TakeFinished() noexcept;

    void WaitFor(Poll poll);
    using Task::WaitFor;

    /// Waits for an E that is addressed to `address`, or for any if that is null.
    template <class E>
    void ListenFor(EntityId address) {
        if (NeedsListener(typeInfoOf<E>, address)) {
            ear_.line.Subscribe<E>(GetScene().GetEvents(), address, [this](const E& event) { Hear(AddressOf(event)); });
            OpenEar(typeInfoOf<E>, address);
        }
    }

    /// The one that has just resumed it.
    [[nodiscard]] const void* GetEvent() const noexcept { return ear_.event; }

protected:
    TROUPE_DETAIL_ONCE void Release() noexcept override;

private:
    struct Ear {
        Lifeline line;
        const TypeInfo* type = nullptr;
        EntityId address;
        const void* event = nullptr;
        bool open = false;
    };

    void Launch(OwnedFrame root);
    TROUPE_DETAIL_ONCE void Run() override;

    /// The caller holds the registry's deferral.
    void Resume();

    /// For running outside its lane, which a stopped scene does not run.
    [[nodiscard]] bool MayRunNow() const noexcept;

    /// Begins a wait for an event, unless that takes a new listener.
    [[nodiscard]] bool NeedsListener(const TypeInfo& type, EntityId address);

    /// Begins it once the listener is there.
    void OpenEar(const TypeInfo& type, EntityId address) noexcept;

    void Hear(const void* event);

    Frame* top_ = nullptr;
    OwnedFrame finished_{nullptr};
    Poll poll_;
    Ear ear_;
    bool pushed_ = false;
};

/// A coroutine that keeps the lambda which made it.
template <class Function>
class ClosureTask final : public CoroutineTask {
public:
    explicit ClosureTask(Function&& callable) { function.Emplace(static_cast<Function&&>(callable)); }

    KeptValue<Function> function;

private:
    void Release() noexcept override {
        CoroutineTask::Release();
        function.Reset();
    }
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "coroutine_task.ipp"
#endif
