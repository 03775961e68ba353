#pragma once

#include "../../core/detail/heap.hpp"

#include <atomic>
#include <cstddef>
#include <utility>

namespace troupe::detail {

class Task;

/// Points at a task until that is destroyed. A `std::weak_ptr` would also point at the code of the module that started
/// the task, which may be unloaded first.
class TaskRef {
public:
    TaskRef() = default;
    TaskRef(Task& task, const Heap& heap) : cell_(heap.New<Cell>(&task, heap)) {}
    TaskRef(const TaskRef& other) noexcept : cell_(other.cell_) {
        if (cell_ != nullptr) {
            ++cell_->refs;
        }
    }
    TaskRef(TaskRef&& other) noexcept : cell_(std::exchange(other.cell_, nullptr)) {}
    TaskRef& operator=(TaskRef other) noexcept {
        std::swap(cell_, other.cell_);
        return *this;
    }
    ~TaskRef() {
        if (cell_ != nullptr && --cell_->refs == 0) {
            cell_->heap.Delete(cell_);
        }
    }

    [[nodiscard]] Task* Get() const noexcept { return cell_ != nullptr ? cell_->task : nullptr; }

    /// Makes every copy null.
    void Sever() const noexcept {
        if (cell_ != nullptr) {
            cell_->task = nullptr;
        }
    }

private:
    struct Cell {
        Cell(Task* target, const Heap& from) noexcept : task(target), heap(from) {}

        Task* task;
        Heap heap; ///< A copy, since the scene may go first.
        std::atomic<std::size_t> refs{1};
    };

    Cell* cell_ = nullptr;
};

} // namespace troupe::detail
