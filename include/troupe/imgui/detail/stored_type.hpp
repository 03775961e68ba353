#pragma once

#include "../../reflect.hpp"

namespace troupe::imgui_detail {

/// The type that a value's data stands for, past any conversions. Null for null.
inline const TypeDescription* StoredType(const TypeDescription* type) noexcept {
    return type != nullptr && type->kind == TypeDescription::Kind::Converted ? StoredType(type->element) : type;
}

} // namespace troupe::imgui_detail
