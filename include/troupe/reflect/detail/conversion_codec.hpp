#pragma once

#include "../../core/config.hpp"
#include "codec.hpp"

namespace troupe::detail {

/// Makes a description that of a value which is stored as another.
void EquipConversion(TypeDescription& type, const TypeDescription& stored, Lender lend, bool mayRefuse) noexcept;

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "conversion_codec.ipp"
#endif
