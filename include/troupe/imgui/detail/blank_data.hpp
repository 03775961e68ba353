#pragma once

#include "../../reflect.hpp"
#include "../../reflect/detail/alternatives.hpp"
#include "../../reflect/detail/text_keys.hpp"
#include "../../reflect/detail/value_writer.hpp"

namespace troupe::imgui_detail {

inline DataValue BlankOf(const TypeDescription& type);

/// A variant that holds a new value of this alternative.
inline DataValue BlankOf(const TypeDescription::Field& alternative) {
    return DataValue::Object{{alternative.name, BlankOf(*alternative.type)}};
}

/// Stands for a new value: an item of a container, a key, or an argument.
inline DataValue BlankOf(const TypeDescription& type) {
    using Kind = TypeDescription::Kind;
    if (type.kind != Kind::Enum && type.internal.construct) {
        return detail::DataOf(type, detail::Scratch(type).Get(), nullptr);
    }
    switch (type.kind) {
    case Kind::Boolean: return false;
    case Kind::Integer: return 0;
    case Kind::Float: return type.size == sizeof(float) ? DataValue(0.0F) : 0.0;
    case Kind::String: return "";
    case Kind::Enum: return type.enumerators.empty() ? DataValue(0) : type.enumerators.front().name;
    case Kind::Object: return DataValue::Object();
    case Kind::Array: return DataValue::List(type.internal.count(nullptr), BlankOf(*type.element));
    case Kind::Vector:
    case Kind::Map:
    case Kind::Set: return detail::HasTextKeys(type) ? DataValue(DataValue::Object()) : DataValue::List();
    case Kind::Variant: return BlankOf(type.alternatives.front());
    case Kind::Converted: return BlankOf(*type.element);
    default: return {};
    }
}

} // namespace troupe::imgui_detail
