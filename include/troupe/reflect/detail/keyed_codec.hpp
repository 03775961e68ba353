#pragma once

#include "../../core/config.hpp"
#include "codec.hpp"

namespace troupe::detail {

/// Makes a description that of a map or, with one part, of a set.
void EquipKeyed(TypeDescription& type, PartTypes parts, const KeyedOperations& operations) noexcept;

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "keyed_codec.ipp"
#endif
