#pragma once

#include "../../core/detail/lesser_greater.hpp"
#include "../data_value.hpp"
#include "data_editing.hpp"

#include <cstddef>
#include <utility>

namespace troupe::detail {

/// For two new objects that were given the same data. A field in which they differ has a default that is new each time,
/// as a UUID's is. This takes those out of `data`, so that each instance of a prefab gets its own, and saves it.
/// `given` is what both were given, or null.
inline void DropFreshDefaults(DataValue& data, const DataValue& twin, const DataValue* given) {
    if (AreObjects(data, twin) && data.AsObject().size() == twin.AsObject().size()) {
        const bool areFields = AreRecords(data, twin);
        DataValue::Object kept;
        for (std::size_t i = 0; i < twin.AsObject().size(); ++i) {
            DataMember& member = data.AsObject()[i];
            const DataValue& other = twin.AsObject()[i].value;
            const DataValue* const own = areFields && given != nullptr ? given->Find(member.key) : given;
            if (member.value != other && areFields && own == nullptr && !AreRecords(member.value, other)) {
                continue;
            }
            DropFreshDefaults(member.value, other, areFields ? own : nullptr);
            kept.push_back(std::move(member));
        }
        data.AsObject().swap(kept);
    } else if (data.Is(DataValue::Kind::List) && twin.Is(DataValue::Kind::List)) {
        for (std::size_t i = 0; i < Lesser(data.AsList().size(), twin.AsList().size()); ++i) {
            DropFreshDefaults(data.AsList()[i], twin.AsList()[i], nullptr);
        }
    }
}

} // namespace troupe::detail
