#pragma once

#include "parallel_tasks.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE ParallelTasks::ParallelTasks(std::uint32_t extent, std::size_t grain) noexcept
    : extent_(extent), count_(Greater<std::size_t>(Lesser(extent / Greater<std::size_t>(grain, 1), MaxTasks), 1)),
      input_(CurrentThreadInput()) {}

TROUPE_DETAIL_ONCE void ParallelTasks::Run(std::size_t task, Share share, const void* body) {
    if (task >= count_ || tasks_[task].started.Exchange(true)) {
        Misuse({"ParallelEach: the executor ran a task twice, or one that does not exist."});
    }
    // The body reads the input of the thread that began the loop. It cannot poll that input.
    const Override input(CurrentThreadInput(), ThreadInput{input_.snapshot, nullptr});
#if TROUPE_DETAIL_EXCEPTIONS
    try {
        share(body, Boundary(task), Boundary(task + 1), tasks_[task].commands);
    } catch (...) {
        tasks_[task].exception = std::current_exception();
    }
#else
    share(body, Boundary(task), Boundary(task + 1), tasks_[task].commands);
#endif
    tasks_[task].finished.Exchange(true);
}

TROUPE_DETAIL_ONCE void ParallelTasks::RequireSuccess() const {
    for (std::size_t task = 0; task < count_; ++task) {
        if (!tasks_[task].finished.Load()) {
            Misuse({"ParallelEach: the executor returned before every task had finished. It must wait for them."});
        }
    }
#if TROUPE_DETAIL_EXCEPTIONS
    for (const Task& task : tasks_) {
        if (task.exception != nullptr) {
            std::rethrow_exception(task.exception);
        }
    }
#endif
}

TROUPE_DETAIL_ONCE void ParallelTasks::ApplyCommands(Registry& registry) {
    for (Task& task : tasks_) {
        task.commands.Apply(registry);
    }
}

TROUPE_DETAIL_ONCE std::uint32_t ParallelTasks::Boundary(std::size_t task) const noexcept {
    return static_cast<std::uint32_t>(std::uint64_t{extent_} * task / count_);
}

TROUPE_DETAIL_ONCE ParallelTasks::~ParallelTasks() = default;

} // namespace troupe::detail
