#pragma once

#include "input_snapshot.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE bool TypedText::Append(std::string_view text) noexcept {
    const bool fits = text.size() <= sizeof bytes_ - size_;
    size_ += fits ? text.copy(bytes_ + size_, text.size()) : 0;
    return fits;
}

} // namespace troupe::detail
