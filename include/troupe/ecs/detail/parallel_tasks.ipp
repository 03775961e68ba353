#pragma once

#include "parallel_tasks.hpp"

#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/report.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE ParallelTasks::ParallelTasks(World& world, const char* name, std::uint32_t extent, std::size_t grain,
                                                Share share)
    : world_(world), name_(name), memory_(&world.spares, world.heap), share_(share), extent_(extent),
      count_(Greater<std::size_t>(Lesser(extent / Greater<std::size_t>(grain, 1), MaxTasks), 1)),
      input_(CurrentThreadInput()) {}

TROUPE_DETAIL_ONCE ParallelTasks::~ParallelTasks() {
    for (std::size_t number = 0; number < count_; ++number) {
        Task& task = memory_->tasks[number];
        task.commands.commands_.Clear();
        task.commands.named_ = {};
        task.exception = nullptr;
        task.started.Exchange(false);
        task.finished.Exchange(false);
    }
}

TROUPE_DETAIL_ONCE void ParallelTasks::Finish() {
    Task* const tasks = memory_->tasks;
    bool recorded = false;
    for (std::size_t number = 0; number < count_; ++number) {
        if (!tasks[number].finished.Load()) {
            Misuse({name_, ": the executor returned before every task had finished. It must wait for them."});
        }
        recorded = recorded || !tasks[number].commands.IsEmpty();
    }
#if TROUPE_DETAIL_EXCEPTIONS
    for (std::size_t number = 0; number < count_; ++number) {
        if (tasks[number].exception != nullptr) {
            std::rethrow_exception(tasks[number].exception);
        }
    }
#endif
    for (std::size_t number = 0; recorded && number < count_; ++number) {
        // Or a game that seldom records a command would go on allocating until each task had had one.
        (void)Attempt([&] { tasks[number].commands.commands_.Prime(); });
        tasks[number].commands.Apply(world_.registry);
    }
}

TROUPE_DETAIL_ONCE CommandList* ParallelTasks::Recorder(const Gate& gate) noexcept {
    return OnThisThread().gate == &gate ? OnThisThread().commands : nullptr;
}

TROUPE_DETAIL_ONCE ParallelTasks::Running& ParallelTasks::OnThisThread() noexcept {
    static thread_local constinit Running running{};
    return running;
}

TROUPE_DETAIL_ONCE void ParallelTasks::Run(std::size_t number) {
    if (number >= count_ || memory_->tasks[number].started.Exchange(true)) {
        Misuse({name_, ": the executor ran a task twice, or one that does not exist."});
    }
    Task& task = memory_->tasks[number];
    {
        // The body reads the input of the thread that began the loop. It cannot poll that input.
        const Override input(CurrentThreadInput(), ThreadInput{input_.snapshot, nullptr});
        const Override running(OnThisThread(), Running{&world_.gate, &task.commands.commands_});
#if TROUPE_DETAIL_EXCEPTIONS
        try {
            share_.call(share_.body, Boundary(number), Boundary(number + 1), task.commands);
        } catch (...) {
            task.exception = std::current_exception();
        }
#else
        share_.call(share_.body, Boundary(number), Boundary(number + 1), task.commands);
#endif
    }
    task.finished.Exchange(true);
}

TROUPE_DETAIL_ONCE std::uint32_t ParallelTasks::Boundary(std::size_t task) const noexcept {
    return static_cast<std::uint32_t>(std::uint64_t{extent_} * task / count_);
}

} // namespace troupe::detail
