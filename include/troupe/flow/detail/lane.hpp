#pragma once

#include "../../core/detail/heap.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "ring.hpp"
#include "sleeper_heap.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The tasks that one phase of one scene runs. The scene and each of those tasks hold it.
struct Lane : Pinned {
    Lane(Scene& owner, Phase runIn) noexcept : scene(owner), heap(HeapOf(owner)), phase(runIn), sleeping(heap) {}

    void Delete() noexcept { heap.Delete(this); }

    [[nodiscard]] double Now() const { return scene.GetTime(phase); }
    [[nodiscard]] std::uint64_t Turn() const noexcept {
        return phase == Phase::FixedUpdate ? scene.GetFixedTickCount() : scene.GetFrameCount();
    }

    Scene& scene;
    const Heap& heap;
    Phase phase;
    std::size_t holders = 0;
    Timestep dt;               ///< Of the present turn.
    double horizon = 0;        ///< What is due by this time runs in the present turn.
    std::uint64_t started = 0; ///< How many tasks have been.
    std::size_t living = 0;
    SleeperHeap sleeping;
    Ring ready;   ///< For the next turn.
    Ring current; ///< What is left of this one.
};

} // namespace troupe::detail
