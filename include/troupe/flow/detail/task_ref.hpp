#pragma once

#include "../../core/config.hpp"

namespace troupe::detail {

class Heap;
class Task;

/// Points at a task until that is destroyed. It holds no pointer to the code of the module that started the task, which
/// may be unloaded first.
class TaskRef {
public:
    TaskRef() = default;
    TaskRef(Task& task, const Heap& heap);
    TaskRef(const TaskRef& other) noexcept;
    TaskRef(TaskRef&& other) noexcept : cell_(other.cell_) { other.cell_ = nullptr; }
    TaskRef& operator=(TaskRef other) noexcept;
    ~TaskRef();

    [[nodiscard]] Task* Get() const noexcept;

    /// Makes every copy null.
    void Sever() const noexcept;

private:
    struct Cell;

    Cell* cell_ = nullptr;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "task_ref.ipp"
#endif
