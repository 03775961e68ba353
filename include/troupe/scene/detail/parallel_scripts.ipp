#pragma once

#include "parallel_scripts.hpp"

#include "../../core/detail/gate.hpp"
#include "../../core/detail/override.hpp"
#include "scene_state.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE void RunParallelTurn(World& world, std::uint32_t extent, ParallelTasks::Share share) {
    if (extent == 0) {
        return;
    }
    SceneState::ExecutorFunction& executor = static_cast<SceneState*>(world.Host())->executor;
    ParallelTasks tasks(world, "RunInParallel", extent, 1, share); // a few scripts may each be heavy
    const ParallelTasks::Runner task{&tasks};
    {
        const Freeze freeze(
            world.gate,
            "inside a parallel loop, which the update hooks of a RunInParallel script are. Take a "
            "CommandBuffer& as the hook's last parameter, and record the change there. Its Run takes any code.");
        const Override recorder(world.gate.recorder, &ParallelTasks::Recorder);
        if (executor) {
            executor(tasks.Count(), task);
        } else {
            for (std::size_t number = 0; number < tasks.Count(); ++number) {
                task(number);
            }
        }
    }
    tasks.Finish();
}

} // namespace troupe::detail
