#pragma once

#include "../task_handle.hpp"

#include "task.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE void TaskHandle::Cancel() const {
    if (detail::Task* const task = task_.Get()) {
        task->Cancel();
    }
}

TROUPE_DETAIL_ONCE bool TaskHandle::IsActive() const noexcept {
    return task_.Get() != nullptr && task_.Get()->IsActive();
}

TROUPE_DETAIL_ONCE double TaskHandle::GetRemaining() const {
    return task_.Get() != nullptr ? task_.Get()->GetRemaining() : 0;
}

TROUPE_DETAIL_ONCE const TaskHandle& TaskHandle::MarkAsEffect() const noexcept {
    if (detail::Task* const task = task_.Get()) {
        task->isEffect = true;
    }
    return *this;
}

TROUPE_DETAIL_ONCE detail::TaskRef detail::FindTimer(const ScriptableEntity& script, const TypeInfo& method) {
    const Task* soonest = nullptr;
    const ListenerList* const list = StateOf(script.GetScene()).FindLifecycleListeners(script.GetEntity());
    for (Listener* listener = list != nullptr ? list->First() : nullptr; listener != nullptr;
         listener = listener->next) {
        Task* const task = Task::KeptBy(*listener);
        const CallbackShape* const shape =
            task != nullptr && task->GetScript() == &script ? task->GetCallback().shape : nullptr;
        if (shape != nullptr && shape->method != nullptr && IsSameType(*shape->method, method) &&
            (soonest == nullptr || task->GetRemaining() < soonest->GetRemaining())) {
            soonest = task;
        }
    }
    return soonest != nullptr ? soonest->GetRef() : TaskRef();
}

} // namespace troupe
