#pragma once

#include "key.hpp"

#include <cstdint>

namespace troupe::detail {

/// One thing that a source did to a state. A frame of input is a list of these.
struct InputChange {
    enum class Kind : std::uint8_t { Press, Release, Move, Scroll };

    Kind kind = Kind::Press;
    std::uint32_t code = 0;
    InputVector value;
};

} // namespace troupe::detail
