#pragma once

#include "../../reflect.hpp"
#include "stored_type.hpp"

#include <functional>
#include <string>

namespace troupe::imgui_detail {

/// Calls `visit(name, change)` for each single value in which `after` differs, such as `.position.x`. The change has
/// only that value, for `TypeCatalog::Set`. Lists, maps, variants and colours are single values.
inline void ForEachChangedValue(const DataValue& before, const DataValue& after, const TypeDescription* described,
                                const std::function<void(const std::string&, const DataValue&)>& visit) {
    const TypeDescription* const type = StoredType(described);
    const bool hasFields = before.Is(DataValue::Kind::Object) && after.Is(DataValue::Kind::Object) &&
                           (type == nullptr || (type->kind == TypeDescription::Kind::Object && !IsColour(type)));
    if (!hasFields) {
        if (before != after) {
            visit("", after);
        }
        return;
    }
    for (const DataMember& member : after.AsObject()) {
        const DataValue* const old = before.Find(member.key);
        ForEachChangedValue(old != nullptr ? *old : DataValue(), member.value,
                            type != nullptr ? type->FindField(member.key)->type : nullptr,
                            [&](const std::string& name, const DataValue& change) {
                                visit("." + member.key + name, DataValue::Object{{member.key, change}});
                            });
    }
}

} // namespace troupe::imgui_detail
