#pragma once

#include "../../flow/detail/kept_value.hpp"
#include "../../flow/detail/task.hpp"
#include "../../flow/task_owner.hpp"

#include <utility>

namespace troupe::detail::lua {

/// A task that is in no lane's queue until it is woken, and then calls `action()`. If that returns true, it is called
/// again in the next turn.
template <class Action>
class TaskWaiter final : public Task {
public:
    explicit TaskWaiter(Action&& action) { action_.Emplace(std::move(action)); }

    /// It does not run in the present turn, even if it is woken in that.
    static TaskRef Start(const TaskOwner& owner, Scene::TaskClock clock, Action action) {
        const CountedPtr<Task> task = Make<TaskWaiter>(owner, std::move(action));
        task->Adopt("WaitFor", owner, clock);
        task->WaitTurn();
        task->WaitForSignal();
        return task->GetRef();
    }

private:
    void Run() override {
        WaitForSignal();
        if (action_.value()) {
            WaitTurn();
        }
    }

    void Release() noexcept override { action_.Reset(); }

    KeptValue<Action> action_;
};

} // namespace troupe::detail::lua
