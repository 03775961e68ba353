#pragma once

#include "../../reflect.hpp"

#include <algorithm>
#include <cstddef>
#include <string>

namespace troupe::imgui_detail {

/// The type that a value's data stands for, past any conversions. Null for null.
inline const TypeDescription* StoredType(const TypeDescription* type) noexcept {
    return type != nullptr && type->kind == TypeDescription::Kind::Converted ? StoredType(type->element) : type;
}

inline bool AreNumbers(const TypeDescription& type) {
    return std::ranges::all_of(type.fields, [](const TypeDescription::Field& field) {
        return field.name.size() == 1 &&
               (field.type->kind == TypeDescription::Kind::Float || field.type->kind == TypeDescription::Kind::Integer);
    });
}

/// Floats named r, g, b and perhaps a.
inline bool IsColour(const TypeDescription* type) {
    std::string names;
    for (std::size_t i = 0; type != nullptr && i < type->fields.size(); ++i) {
        names += type->fields[i].type->kind == TypeDescription::Kind::Float ? type->fields[i].name : "?";
    }
    return (names == "rgb" || names == "rgba") && AreNumbers(*type);
}

} // namespace troupe::imgui_detail
