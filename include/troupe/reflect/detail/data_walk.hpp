#pragma once

#include "../data_value.hpp"
#include "../type_description.hpp"
#include "raw_value.hpp"

#include <string_view>
#include <vector>

namespace troupe::detail {

/// A class's fields, or a variant's alternatives.
inline const std::vector<TypeDescription::Field>& NamedPartsOf(const TypeDescription& type) noexcept {
    return type.kind == TypeDescription::Kind::Variant ? type.alternatives : type.fields;
}

/// The type of the member of an object's data that has this key: a field's, an alternative's or a map's values. Null if
/// there is none.
inline const TypeDescription* TypeOfMember(const TypeDescription& type, std::string_view key) noexcept {
    if (type.kind == TypeDescription::Kind::Map) {
        return type.element;
    }
    const TypeDescription::Field* const field = type.fields.empty() ? type.FindAlternative(key) : type.FindField(key);
    return field != nullptr ? field->type : nullptr;
}

/// Calls `visit(type, object)` for each class's object in some data, outermost first, with the type that it stands for.
/// `visit` may change the object's members. The data need not fit the type: unknown fields and stray lists are passed
/// over.
inline void ForEachObject(const TypeDescription& wrapped, DataValue& data,
                          void (*visit)(const TypeDescription& type, DataValue& object)) {
    using Kind = TypeDescription::Kind;
    const TypeDescription& type = Unwrapped(wrapped);
    if (data.Is(DataValue::Kind::List)) {
        for (DataValue& item : data.AsList()) {
            if (type.kind == Kind::Set || IsList(type)) {
                ForEachObject(type.kind == Kind::Set ? *type.key : *type.element, item, visit);
            } else if (type.kind == Kind::Map && item.Is(DataValue::Kind::List) && item.AsList().size() == 2) {
                ForEachObject(*type.key, item.AsList()[0], visit);
                ForEachObject(*type.element, item.AsList()[1], visit);
            }
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        if (type.kind == Kind::Object) {
            visit(type, data);
        }
        for (DataMember& member : data.AsObject()) {
            if (const TypeDescription* const held = TypeOfMember(type, member.key)) {
                ForEachObject(*held, member.value, visit);
            }
        }
    }
}

} // namespace troupe::detail
