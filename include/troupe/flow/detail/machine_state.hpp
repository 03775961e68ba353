#pragma once

#include "seat_set.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

class GraphBinding;
struct MachineChunk;

/// A state's place in its definition, plus one. Zero is the root: what holds the outermost states, and is "any state".
using StateIndex = std::uint16_t;

/// What one entity's script holds of a machine. The rest is at its seat.
struct MachineState {
    static constexpr std::size_t MaxRequests = 4;

    [[nodiscard]] SeatSet Bit() const noexcept { return SeatSet{1} << seat; }

    GraphBinding* binding = nullptr; ///< Null unless it is running.
    MachineChunk* chunk = nullptr;
    std::uint8_t seat = 0;
    bool stopping = false; ///< The stop action of `current` has begun.
    std::uint8_t requestCount = 0;
    StateIndex current = 0; ///< The innermost state that has started and not stopped.
    StateIndex goal = 0;    ///< Of the transition in progress; with `pivot`, the state that it leaves running.
    StateIndex pivot = 0;
    StateIndex requests[MaxRequests] = {};
};

} // namespace troupe::detail
