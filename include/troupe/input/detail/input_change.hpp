#pragma once

#include "../key.hpp"

#include <cstdint>

namespace troupe::detail {

/// One change of input as the game sees it: after dead zones, focus and capture have had their say.
/// A frame is a list of these, and that list is what a recording keeps.
struct InputChange {
    enum class Kind : std::uint8_t { Press, Release, Move, Place, Scroll, Axis, Character };

    Kind kind = Kind::Press;
    std::uint32_t code = 0; ///< A button's code, an axis's place in `InputLevels::axes`, or a code point.
    InputVector value;
};

} // namespace troupe::detail
