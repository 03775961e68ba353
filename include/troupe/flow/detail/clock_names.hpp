#pragma once

#include "../../scene.hpp"
#include "../../scene/detail/timeline.hpp"

#include <cstddef>

namespace troupe::detail {

/// The names that files, messages and Lua give to the clocks of tasks, by their places in `Lanes`.
inline constexpr const char* ClockNames[] = {"FixedUpdate", "Update", "LateUpdate", "UnscaledTime"};

[[nodiscard]] inline const char* NameOf(Scene::TaskClock clock) noexcept {
    return ClockNames[clock.IsUnscaled() ? PhaseCount : static_cast<std::size_t>(clock.GetPhase())];
}

} // namespace troupe::detail
