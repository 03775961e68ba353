#pragma once

#include <troupe/snapshot.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace arena {

/// A scene's latest ticks, as a ring of snapshots. Each is captured into again, so its memory is used again.
class History {
public:
    static constexpr std::size_t Length = 600; ///< Ten seconds.

    /// Call after each frame. It keeps those that had a tick, so a fast display does not shorten the past.
    [[nodiscard]] troupe::Result<> Record(troupe::Scene& scene, const troupe::TypeCatalog& catalog) {
        if (scene.GetFixedTickCount() == tick_) {
            return {};
        }
        tick_ = scene.GetFixedTickCount();
        troupe::Result<> captured = ring_[end_ % Length].Capture(scene, catalog);
        if (captured) {
            ++end_;
            count_ = std::min(count_ + 1, Length);
        }
        return captured;
    }

    /// Goes back a snapshot for each tick in `dt`, and stops at the oldest. Returns false if there is none.
    bool Rewind(troupe::Scene& scene, troupe::Timestep dt) {
        if (count_ == 0) {
            return false;
        }
        for (owed_ += dt.GetSeconds(); count_ > 1 && owed_ >= scene.GetFixedStep(); owed_ -= scene.GetFixedStep()) {
            --end_;
            --count_;
        }
        owed_ = count_ > 1 ? owed_ : 0;
        ring_[(end_ - 1) % Length].Restore(scene);
        tick_ = scene.GetFixedTickCount();
        return true;
    }

private:
    std::vector<troupe::Snapshot> ring_{Length};
    std::size_t end_ = 0;    ///< The next snapshot goes here, modulo the length.
    std::size_t count_ = 0;  ///< How many before that are of the past.
    std::uint64_t tick_ = 0; ///< The latest that it has seen.
    double owed_ = 0;        ///< Seconds of rewinding that have not yet come to a tick.
};

} // namespace arena
