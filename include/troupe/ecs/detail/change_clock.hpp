#pragma once

#include "../../core/config.hpp"

#include <cstdint>

namespace troupe::detail {

/// A type of its own, so that the optimiser knows that no store to a component can change it, and lifts the
/// "has anything changed?" test out of loops.
enum class Stamp : std::uint64_t {};

/// Advances on every change of a registry's structure.
struct ChangeClock {
    Stamp now{1};

    TROUPE_DETAIL_INLINE Stamp Advance() noexcept { return now = Stamp{static_cast<std::uint64_t>(now) + 1}; }
};

} // namespace troupe::detail
