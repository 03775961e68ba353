#pragma once

#include "../../core/config.hpp"
#include "codec.hpp"

namespace troupe::detail {

/// Makes a description that of a variant.
void EquipVariant(TypeDescription& type, PartTypes parts, const VariantOperations& operations);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "variant_codec.ipp"
#endif
