#pragma once

#include "../../core/config.hpp"
#include "../../core/misuse.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// No index, position or number.
inline constexpr std::uint32_t Absent = 0xFFFFFFFFU;

/// Entities' indices and components' positions fit in 27 bits, which leaves five for flags.
inline constexpr std::uint32_t IndexBits = 27;
inline constexpr std::uint32_t IndexMask = (1U << IndexBits) - 1;

/// Ends a list whose links are kept in 27 bits.
inline constexpr std::uint32_t NoLink = IndexMask;

inline void RequireWithinLimit(std::size_t count) {
    if (TROUPE_DETAIL_RARELY(count > IndexMask)) {
        Misuse({"a registry holds at most 134,217,727 entities, and as many components of one type."});
    }
}

} // namespace troupe::detail
