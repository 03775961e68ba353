#pragma once

#include "../data_value.hpp"
#include "../type_description.hpp"
#include "data_walk.hpp"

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

/// Gives each field its present name, and drops one that is also given by a better name.
inline void UpdateNames(const TypeDescription& type, DataValue& data) {
    ForEachObject(type, data, [](const TypeDescription& owner, DataValue& object) {
        DataValue::Object& members = object.AsObject();
        for (auto member = members.begin(); member != members.end();) {
            const TypeDescription::Field* const field = owner.FindField(member->key);
            if (field == nullptr) {
                ++member;
            } else if (FindBetterName(*field, member->key, object) != nullptr) {
                member = members.erase(member);
            } else {
                (member++)->key = field->name;
            }
        }
    });
}

} // namespace troupe::detail
