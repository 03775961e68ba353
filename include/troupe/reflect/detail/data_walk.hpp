#pragma once

#include "../data_value.hpp"
#include "../type_description.hpp"

namespace troupe::detail {

/// Calls `visit(type, object)` for each object in some data, outermost first, with the type that it stands for. `visit`
/// may change the object's members. The data need not fit the type: unknown fields and stray lists are passed over.
template <class Visit>
void ForEachObject(const TypeDescription& type, DataValue& data, const Visit& visit) {
    if (type.kind == TypeDescription::Kind::Optional) {
        ForEachObject(*type.element, data, visit);
    } else if (type.element != nullptr && data.Is(DataValue::Kind::List)) {
        for (DataValue& item : data.AsList()) {
            ForEachObject(*type.element, item, visit);
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        visit(type, data);
        for (DataMember& member : data.AsObject()) {
            if (const TypeDescription::Field* const field = type.FindField(member.key)) {
                ForEachObject(*field->type, member.value, visit);
            }
        }
    }
}

} // namespace troupe::detail
