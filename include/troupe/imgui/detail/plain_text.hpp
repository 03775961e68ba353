#pragma once

#include "../../reflect/data_value.hpp"

#include <cstdio>
#include <string>

namespace troupe::imgui_detail {

/// A text, a number or a bool as itself, and any other value by its kind.
inline std::string SpellPlain(const DataValue& value) {
    using Kind = DataValue::Kind;
    char digits[32] = "";
    switch (value.GetKind()) {
    case Kind::String: return value.AsString();
    case Kind::Boolean: return value.AsBool() ? "true" : "false";
    case Kind::Integer: return std::to_string(value.AsInteger());
    case Kind::Unsigned: return std::to_string(value.AsUnsigned());
    case Kind::Float:
    case Kind::Double: return (void)std::snprintf(digits, sizeof digits, "%g", value.AsNumber()), digits;
    default: return std::string(DataValue::Describe(value.GetKind()));
    }
}

} // namespace troupe::imgui_detail
