#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "machine_code.hpp"
#include "number_set.hpp"

#include <cstddef>

namespace troupe::detail {

/// What the bindings of one table share, and keep up to date for it.
struct BindingRoster : Pinned {
    explicit BindingRoster(const Heap& heap) noexcept : awake{NumberSet(heap), NumberSet(heap), NumberSet(heap)} {}

    [[nodiscard]] NumberSet& AwakeIn(Phase phase) noexcept { return awake[static_cast<std::size_t>(phase)]; }

    NumberSet awake[PhaseCount]; ///< The bindings that have an enabled machine.
    std::size_t unused = 0;      ///< How many have no machine at all.
    bool oversized = false;      ///< One of them may have far more seats than machines.
    MachineFinder find = nullptr;
};

} // namespace troupe::detail
