#pragma once

#include "change_log.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE bool ChangeLog::Reaches(std::uint64_t version) const noexcept {
    return version >= oldest_ && version_ - version <= mask_ + 1;
}

TROUPE_DETAIL_ONCE void ChangeLog::TryWiden(std::size_t behind) noexcept {
    if (2 * behind > mask_ + 1 && wide_.TryResize(std::bit_ceil(Greater<std::size_t>(4 * behind, 256)))) {
        Use(wide_.begin(), wide_.Size());
    }
}

TROUPE_DETAIL_ONCE void ChangeLog::Use(Entry* ring, std::size_t size) noexcept {
    ring_ = ring;
    mask_ = size - 1;
    oldest_ = version_;
}

} // namespace troupe::detail
