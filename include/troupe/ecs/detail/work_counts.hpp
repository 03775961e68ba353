#pragma once

#include <cstdint>

namespace troupe::detail {

/// How much work a registry has done. Tests hold the speed heuristics to these; nothing decides anything by them.
struct WorkCounts {
    std::uint64_t scanned = 0;     ///< Positions that loops searched, for want of a plan that covered them.
    std::uint64_t rechecked = 0;   ///< Entities that a plan looked at again, because they had changed.
    std::uint64_t batches = 0;     ///< Runs and address tables that loops were given.
    std::uint64_t moved = 0;       ///< Components that the layout moved.
    std::uint64_t layouts = 0;     ///< Layouts begun.
    std::uint64_t bulkCleared = 0; ///< Entities that `Clear` ended a pool at a time.
    std::uint64_t unfetched = 0;   ///< Components that a loop's body asked for, and that the loop had not fetched.
    std::uint64_t steps = 0;       ///< Relatives, systems and graphs that a scene's searches went through.
};

} // namespace troupe::detail
