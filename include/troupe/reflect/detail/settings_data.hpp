#pragma once

#include "../../core/detail/lists.hpp"
#include "../data_value.hpp"
#include "settings.hpp"

#include <cstdint>
#include <utility>

// Settings as `TypeCatalog::GetSettings` gives them: an object with a list of each one's form and value.
namespace troupe::detail {

inline DataValue EncodeSettings(Settings settings) {
    DataValue::Object members;
    members.reserve(settings.size());
    for (Setting& setting : settings) {
        DataValue::List pair{DataValue(static_cast<int>(setting.form)), DataValue()};
        pair[1] = std::move(setting.value);
        members.push_back({std::move(setting.key), std::move(pair)});
    }
    return members;
}

inline bool IsEncodedSetting(const DataValue& data) {
    using Kind = DataValue::Kind;
    if (!data.Is(Kind::List) || data.AsList().size() != 2 || !data.AsList()[0].Is(Kind::Integer)) {
        return false;
    }
    const auto is = [&](Setting::Form form) { return data.AsList()[0].AsInteger() == static_cast<int>(form); };
    return is(Setting::Form::Whole) || is(Setting::Form::Stray) ||
           (is(Setting::Form::Partial) && data.AsList()[1].Is(Kind::Object));
}

/// Replaces the settings that `data` names, and drops those that it gives as null. False if it has the wrong shape.
inline bool DecodeSettings(const DataValue& data, Settings& settings) {
    if (!data.Is(DataValue::Kind::Object)) {
        return false;
    }
    const MemberFinder given(data.AsObject());
    EraseIf(settings, [&given](const Setting& setting) { return given.Find(setting.key) != Absent; });
    std::uint32_t place = 0;
    for (const DataMember& member : data.AsObject()) {
        const bool isFirst = given.Find(member.key) == place++;
        if (isFirst && IsEncodedSetting(member.value)) {
            const DataValue::List& pair = member.value.AsList();
            settings.push_back({member.key, WithNulls(pair[1]), static_cast<Setting::Form>(pair[0].AsInteger())});
        } else if (!isFirst || !member.value.Is(DataValue::Kind::Null)) {
            return false;
        }
    }
    return true;
}

} // namespace troupe::detail
