#pragma once

#include "../../core/detail/heap.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "counted_ptr.hpp"
#include "ring.hpp"
#include "sleeper_heap.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The tasks that go by one clock of one scene. The scene and each of those tasks hold it.
struct Lane : Pinned {
    Lane(Scene& owner, Scene::TaskClock time) noexcept
        : scene(owner), heap(HeapOf(owner)), clock(time),
          now(time.IsUnscaled() ? owner.timeline_.unscaled
                                : owner.timeline_.times[static_cast<std::size_t>(time.GetPhase())]),
          turn(time.GetPhase() == Phase::FixedUpdate ? owner.timeline_.tickCount : owner.timeline_.frameCount),
          sleeping(heap) {}

    void Delete() noexcept { heap.Delete(this); }

    /// Call with the system that runs it.
    void Introduce(SystemId id) {
        system = id;
        clock.IsUnscaled() ? scene.RunWhenPaused(system) : void();
        scene.SetSystemName(system, "timers and coroutines");
    }

    /// `given` is what that system was given.
    [[nodiscard]] Timestep LengthOfTurn(Timestep given) const noexcept {
        return clock.IsUnscaled() ? scene.timeline_.unscaledStep : given;
    }

    Scene& scene;
    const Heap& heap;
    const Scene::TaskClock clock;
    const double& now;
    const std::uint64_t& turn; ///< The number of the present frame or tick.
    SystemId system{};
    std::size_t holders = 0;
    Timestep dt;               ///< Of the present turn.
    double horizon = 0;        ///< What is due by this time runs in the present turn.
    std::uint64_t started = 0; ///< How many tasks have been.
    std::size_t living = 0;
    SleeperHeap sleeping;
    Ring ready;   ///< For the next turn.
    Ring current; ///< What is left of this one.
};

/// A resource, made on first use: a scene that has no tasks runs nothing for them. There is one for each module that
/// has a copy of this code, since a lane's system is that code. The lane has no say in which module owns a task.
struct Lanes {
    static constexpr bool LeftOutOfSnapshots = true;

    CountedPtr<Lane> of[PhaseCount + 1]; ///< The last is for unscaled time.
};

} // namespace troupe::detail
