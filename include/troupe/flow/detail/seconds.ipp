#pragma once

#include "seconds.hpp"

#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/number.hpp"
#include "../../core/misuse.hpp"

#include <bit>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE double RequireSeconds(const char* operation, double seconds) {
    if (!IsFinite(seconds) && std::bit_cast<std::uint64_t>(seconds) << 12U != 0) {
        Misuse({operation, ": the time is not a number."});
    }
    return Greater(seconds, 0.0);
}

} // namespace troupe::detail
