#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/atomic.hpp"
#include "../../core/detail/globals.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/misuse.hpp"
#include "../command_buffer.hpp"

#include <cstddef>
#include <cstdint>
#include <exception>

namespace troupe::detail {

/// The tasks of one parallel loop. How it is cut depends on the world alone, so the result does not depend on the
/// number of threads or on their timing.
class ParallelTasks : Pinned {
public:
    using Share = void (*)(const void* body, std::uint32_t begin, std::uint32_t end, CommandBuffer& commands);

    ParallelTasks(std::uint32_t extent, std::size_t grain) noexcept;

    ~ParallelTasks();

    [[nodiscard]] std::size_t Count() const noexcept { return count_; }

    /// Calls `share` with one task's positions and command buffer.
    void Run(std::size_t task, Share share, const void* body);

    /// Passes on the exception of the first task that threw.
    void RequireSuccess() const;

    void ApplyCommands(Registry& registry);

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
#ifdef _MSC_VER
#pragma warning(pop)
#endif

    [[nodiscard]] std::uint32_t Boundary(std::size_t task) const noexcept;

    Task tasks_[MaxTasks];
    std::uint32_t extent_;
    std::size_t count_;
    ThreadInput input_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "parallel_tasks.ipp"
#endif
