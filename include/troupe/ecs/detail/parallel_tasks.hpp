#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/atomic.hpp"
#include "../../core/detail/globals.hpp"
#include "../../core/detail/pinned.hpp"
#include "../command_buffer.hpp"
#include "spare.hpp"

#include <cstddef>
#include <cstdint>
#include <exception>

namespace troupe::detail {

/// The tasks of one parallel loop. How it is cut depends on the world alone, so the result does not depend on the
/// number of threads or on their timing.
class ParallelTasks : Pinned {
public:
    /// What each task does: `call(body, begin, end, commands)`, for its part of the leader's positions.
    struct Share {
        template <class Body>
        explicit Share(const Body& work) noexcept
            : call([](const void* self, std::uint32_t begin, std::uint32_t end, CommandBuffer& commands) {
                  (*static_cast<const Body*>(self))(begin, end, commands);
              }),
              body(&work) {}

        void (*call)(const void* body, std::uint32_t begin, std::uint32_t end, CommandBuffer& commands);
        const void* body;
    };

    /// What an executor is given.
    struct Runner {
        void operator()(std::size_t task) const { tasks->Run(task); }

        ParallelTasks* tasks;
    };

    /// `name` is for reports.
    ParallelTasks(World& world, const char* name, std::uint32_t extent, std::size_t grain, Share share);

    /// Drops any commands that are left.
    ~ParallelTasks();

    [[nodiscard]] std::size_t Count() const noexcept { return count_; }

    /// Applies the commands in order, or else passes on the exception of the first task that threw.
    void Finish();

    /// The commands of the task that this thread is running under this gate, or null. See `Gate::recorder`.
    static CommandList* Recorder(const Gate& gate) noexcept;

private:
    static constexpr std::size_t MaxTasks = 64;

#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4324) // the padding is the purpose
#endif
    struct alignas(64) Task {
        CommandBuffer commands;
        std::exception_ptr exception;
        Atomic<bool> started;
        Atomic<bool> finished;
    };

    struct Memory : Spare {
        explicit Memory(const Heap& /*heap*/) noexcept {}

        Task tasks[MaxTasks];
    };
#ifdef _MSC_VER
#pragma warning(pop)
#endif

    struct Running {
        const Gate* gate;
        CommandList* commands;
    };

    static Running& OnThisThread() noexcept;

    void Run(std::size_t number);

    [[nodiscard]] std::uint32_t Boundary(std::size_t task) const noexcept;

    World& world_;
    const char* const name_;
    const Lease<Memory> memory_;
    const Share share_;
    const std::uint32_t extent_;
    const std::size_t count_;
    const ThreadInput input_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "parallel_tasks.ipp"
#endif
