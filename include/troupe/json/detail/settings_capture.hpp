#pragma once

#include "../../core/detail/text.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/part.hpp"
#include "../../reflect/detail/settings.hpp"
#include "../../reflect/detail/settings_keeper.hpp"

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

// Saving a script of which only the settings are written.
namespace troupe::detail {

/// Makes the file independent of the order of edits, and spells each number as the double that the script has.
inline void NormalizeSettings(DataValue& data, std::size_t depth = 0) {
    if (depth > 1 && data.IsNumber() && !IsFinite(data.AsNumber())) {
        data = DataValue::Object{{std::string(NumberKey), SpecialDoubles::Spell(data.AsNumber())}};
    } else if (data.Is(DataValue::Kind::Float)) {
        data = data.AsNumber();
    } else if (data.Is(DataValue::Kind::List)) {
        for (DataValue& item : data.AsList()) {
            NormalizeSettings(item, depth + 1);
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        for (DataMember& member : data.AsObject()) {
            NormalizeSettings(member.value, depth + 1);
        }
        SortByKey(data.AsObject());
    }
}

/// A value that a script spoiled is a fault. One that a reload has put out of use is written, or it would be lost.
inline void CheckSetting(Setting& setting, const DataValue& usual, const Part& script, const Place& place,
                         Findings& findings) {
    if (setting.form == Setting::Form::Stray) {
        CheckProperty(usual, setting.value, place, findings);
    } else if (!IsInUse(setting, usual)) {
        findings.Warn(place, 0, script.name, setting.key, [&] {
            return Join({"this is ", DataValue::Describe(setting.value.GetKind()), ", but the property is now ",
                         DescribeProperty(usual), ". The value is kept, and will be an error on loading. ",
                         "Set the property again, or change its type back."});
        });
    }
}

/// Gives `part` its value, in the form in which it will be compared with `base`.
inline void CaptureSettings(Entity entity, SettingsKeeper& keeper, Part& part, const Blueprint::Record& base,
                            std::span<const EntityId> members, const Place& place, Findings& findings) {
    const Result<const DataValue*> defaults = keeper.FindDefaults(part.name);
    Result<Settings> settings = keeper.GetSettings(entity, part.name);
    if (!defaults || !settings) {
        findings.Fail(place, 0, {(settings ? defaults.Error() : settings.Error()).ToString()});
        return;
    }
    ConformToPrefab(settings.Value(), *defaults.Value(), part.name, base, members);
    DataValue::Object written;
    written.reserve(settings.Value().size());
    for (Setting& setting : settings.Value()) {
        if (const DataValue* const usual = defaults.Value()->Find(setting.key)) {
            CheckSetting(setting, *usual, part, place[setting.key], findings);
        }
        written.push_back({std::move(setting.key), std::move(setting.value)});
    }
    part.value = std::move(written);
    NormalizeSettings(part.value);
}

} // namespace troupe::detail
