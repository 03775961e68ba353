#pragma once

#include "coroutine_task.hpp"

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/finally.hpp"
#include "../../core/detail/open_scope.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/misuse.hpp"
#include "../../ecs/detail/loan_check.hpp"

#include <utility>

namespace troupe::detail {

TROUPE_DETAIL_ONCE CoroutineTask::CoroutineTask() noexcept = default;
TROUPE_DETAIL_ONCE CoroutineTask::~CoroutineTask() = default;

TROUPE_DETAIL_ONCE TaskHandle CoroutineTask::Start(const CountedPtr<Task>& task, const TaskOwner& owner,
                                                   OwnedFrame root, Scene::TaskClock clock) {
    task->Adopt("StartCoroutine", owner, clock);
    if (task->IsActive()) {
        bool launched = false;
        const Finally undo([&] {
            if (!launched) { // nothing would ever resume it
                task->Cancel();
            }
        });
        static_cast<CoroutineTask&>(*task).Launch(std::move(root));
        launched = true;
    }
    return TaskHandle(task->GetRef());
}

TROUPE_DETAIL_ONCE const ScriptableEntity* CoroutineTask::RequireScript(const OwnedFrame& root) {
    const Frame& frame = root.Require("StartCoroutine");
    if (frame.script == nullptr) {
        Misuse({"StartCoroutine: this coroutine is not a member of a script. Give it an owner."});
    }
    return frame.HasLostScript() ? nullptr : frame.script;
}

TROUPE_DETAIL_ONCE void CoroutineTask::Launch(OwnedFrame root) {
    const DeferScope keepThis = GetScene().GetRegistry().Defer();
    Push(std::move(root));
    if (MayRunNow()) {
        Resume();
    } else {
        WaitTurn();
    }
}

TROUPE_DETAIL_ONCE void CoroutineTask::Push(OwnedFrame owned) {
    Frame& frame = owned.Require("co_await");
    if (frame.HasLostScript()) {
        Cancel();
    } else if (frame.script == GetScript()) {
        frame.scriptWatch.Drop(); // the task ends with its owner anyway
    } else {
        frame.scriptWatch.Tie(*this);
    }
    for (const Loan* loan = frame.loans; loan != nullptr && loan->address != nullptr; ++loan) {
        CheckLoan(WorldOf(GetScene().GetRegistry()), "a coroutine", *loan, GetEntityId());
    }
    frame.task = this;
    frame.caller = Exchange(top_, owned.Take());
    pushed_ = true;
}

TROUPE_DETAIL_ONCE OwnedFrame CoroutineTask::TakeFinished() noexcept {
    return std::move(finished_);
}

TROUPE_DETAIL_ONCE void CoroutineTask::WaitFor(Poll poll) {
    poll_ = poll;
    WaitTurn();
}

TROUPE_DETAIL_ONCE void CoroutineTask::Resume() {
    WaitForSignal();
    OpenScope* opened = nullptr;
    const Override listing(CurrentOpenScopes(), &opened);
    const Frame* last = nullptr;
    for (bool more = true; more && IsActive();) {
        pushed_ = false;
        top_->handle.resume();
        more = pushed_ || top_->handle.done();
        if (top_->handle.done()) {
            Frame& done = *Exchange(top_, top_->caller);
            finished_ = OwnedFrame(&done);
            done.scriptWatch.Drop();
            if (top_ == nullptr || !IsActive()) {
                Cancel();
                last = &done;
            }
        }
    }
    if (!ear_.open) {
        ear_.line.Drop();
    }
    if (TROUPE_DETAIL_RARELY(opened != nullptr) && !OpenScope::InterruptAll(opened)) {
        Cancel(); // one of its loops has ended early
        Heap::ReportExhausted();
    }
    last != nullptr ? last->Rethrow() : void();
}

TROUPE_DETAIL_ONCE void CoroutineTask::Release() noexcept {
    ear_.line.Drop();
    finished_ = OwnedFrame(nullptr);
    while (top_ != nullptr) { // the innermost first, since it may refer to its callers' locals
        Exchange(top_, top_->caller)->handle.destroy();
    }
}

TROUPE_DETAIL_ONCE void CoroutineTask::Run() {
    if (poll_.holds != nullptr) {
        WaitTurn(); // first, so that a condition that throws is tested again
        if (!poll_.holds(poll_.condition)) {
            return;
        }
        poll_ = {};
    }
    Resume();
}

TROUPE_DETAIL_ONCE bool CoroutineTask::MayRunNow() const noexcept {
    return IsAwake() && !StateOf(GetScene()).IsStopped();
}

TROUPE_DETAIL_ONCE bool CoroutineTask::NeedsListener(const TypeInfo& type, EntityId address) {
    if (address && !GetScene().GetRegistry().IsAlive(address)) {
        Cancel(); // nothing could resume it
        return false;
    }
    // Like waits in a row share a listener. A new one would miss an event whose delivery had already begun.
    if (ear_.line.IsActive() && IsSameType(*ear_.type, type) && ear_.address == address) {
        ear_.open = true;
        return false;
    }
    return true;
}

TROUPE_DETAIL_ONCE void CoroutineTask::OpenEar(const TypeInfo& type, EntityId address) noexcept {
    ear_.line.Tie(*this); // so the task ends with the entity that it listens for
    ear_.type = &type;
    ear_.address = address;
    ear_.open = true;
}

TROUPE_DETAIL_ONCE void CoroutineTask::Hear(const void* event) {
    if (ear_.open && MayRunNow()) {
        ear_.open = false;
        ear_.event = event;
        Resume();
    }
}

} // namespace troupe::detail
