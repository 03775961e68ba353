#pragma once

#include "task_ref.hpp"

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/heap.hpp"
#include "../../core/detail/shared_count.hpp"

namespace troupe::detail {

struct TaskRef::Cell {
    Cell(Task* target, const Heap& from) noexcept : task(target), heap(from) {}

    Task* task;
    Heap heap; ///< A copy, since the scene may go first.
    SharedCount refs;
};

TROUPE_DETAIL_ONCE TaskRef::TaskRef(Task& task, const Heap& heap) : cell_(heap.New<Cell>(&task, heap)) {}

TROUPE_DETAIL_ONCE TaskRef::TaskRef(const TaskRef& other) noexcept : cell_(other.cell_) {
    if (cell_ != nullptr) {
        cell_->refs.Add();
    }
}

TROUPE_DETAIL_ONCE TaskRef& TaskRef::operator=(TaskRef other) noexcept {
    other.cell_ = Exchange(cell_, other.cell_);
    return *this;
}

TROUPE_DETAIL_ONCE TaskRef::~TaskRef() {
    if (cell_ != nullptr && cell_->refs.Drop()) {
        cell_->heap.Delete(cell_);
    }
}

TROUPE_DETAIL_ONCE Task* TaskRef::Get() const noexcept {
    return cell_ != nullptr ? cell_->task : nullptr;
}

TROUPE_DETAIL_ONCE void TaskRef::Sever() const noexcept {
    if (cell_ != nullptr) {
        cell_->task = nullptr;
    }
}

} // namespace troupe::detail
