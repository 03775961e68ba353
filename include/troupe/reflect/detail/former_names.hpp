#pragma once

#include "../data_value.hpp"
#include "../type_description.hpp"

#include <string>
#include <string_view>
#include <vector>

// An older build keeps a new name as unknown and writes the former one beside it, so data may give both.
namespace troupe::detail {

/// The key of `object` that counts in place of `key`, for a field or a type: the present name, or else a former one
/// that the catalog lists earlier. Null if `key` itself counts.
template <class Named>
const std::string* FindBetterName(const Named& named, std::string_view key, const DataValue& object) noexcept {
    const std::string* name = &named.name;
    for (const std::string& next : named.formerNames) {
        if (*name == key) {
            break;
        }
        if (object.Find(*name) != nullptr) {
            return name;
        }
        name = &next;
    }
    return nullptr;
}

/// Takes out each field that is also given by a better name, in data that has been checked.
inline void DropSuperseded(const TypeDescription& type, DataValue& data) {
    if (type.kind == TypeDescription::Kind::Optional) {
        DropSuperseded(*type.element, data);
    } else if (data.Is(DataValue::Kind::List)) {
        for (DataValue& item : data.AsList()) {
            DropSuperseded(*type.element, item);
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        DataValue::Object& members = data.AsObject();
        for (auto member = members.begin(); member != members.end();) {
            const TypeDescription::Field* const field = type.FindField(member->key);
            if (field != nullptr && FindBetterName(*field, member->key, data) != nullptr) {
                member = members.erase(member);
                continue;
            }
            if (field != nullptr) {
                DropSuperseded(*field->type, member->value);
            }
            ++member;
        }
    }
}

} // namespace troupe::detail
