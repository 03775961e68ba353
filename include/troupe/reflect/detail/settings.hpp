#pragma once

#include "../../core/detail/lists.hpp"
#include "../../core/entity_id.hpp"
#include "../data_value.hpp"
#include "data_editing.hpp"
#include "member_finder.hpp"
#include "special_numbers.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What has been set of a script's properties, apart from the defaults, which a reload may change. Here `usual` is the
// default of one property.
namespace troupe::detail {

/// A value that someone gave a property. It lasts even while the script has no such property, or one of another type.
struct Setting {
    enum class Form : std::uint8_t {
        Whole,
        Partial, ///< An object that changes some members of the default, as an override of a prefab does.
        Stray    ///< Of the wrong type, and in use all the same, since the running script put it there.
    };

    std::string key;
    DataValue value;
    Form form = Form::Whole;
};

/// No two have one key.
using Settings = std::vector<Setting>;

/// Null if the property is not set.
inline Setting* FindSetting(Settings& settings, std::string_view key) noexcept {
    for (Setting& setting : settings) {
        if (setting.key == key) {
            return &setting;
        }
    }
    return nullptr;
}

template <class Translate>
void Retarget(Settings& settings, const Translate& translate) {
    for (Setting& setting : settings) {
        Retarget(setting.value, translate);
    }
}

/// Whether a value has the type that a default gives its property.
inline bool FitsProperty(const DataValue& usual, const DataValue& value) {
    using Kind = DataValue::Kind;
    if (usual.IsNumber()) {
        return value.IsNumber() || NumberIn(value, false).has_value();
    }
    if (usual.GetKind() >= Kind::List) {
        return value.GetKind() >= Kind::List;
    }
    return value.Is(usual.GetKind()) || (usual.Is(Kind::Entity) && value.Is(Kind::Null));
}

/// That type, in words for a message.
inline std::string_view DescribeProperty(const DataValue& usual) noexcept {
    if (usual.GetKind() >= DataValue::Kind::List) {
        return "a list or an object";
    }
    return usual.IsNumber() ? "a number" : DataValue::Describe(usual.GetKind());
}

/// A property whose setting is not in use has its default.
inline bool IsInUse(const Setting& setting, const DataValue& usual) {
    return setting.form == Setting::Form::Stray || FitsProperty(usual, setting.value);
}

/// A member that is null is no member of a script's table.
inline void DropNulls(DataValue& data) {
    if (data.Is(DataValue::Kind::Object)) {
        EraseIf(data.AsObject(), [](const DataMember& member) { return member.value.Is(DataValue::Kind::Null); });
        for (DataMember& member : data.AsObject()) {
            DropNulls(member.value);
        }
    }
}

/// With null in place of each reference to no entity, as in a file.
inline DataValue WithNulls(DataValue data) {
    Retarget(data, [](EntityId id) { return id; });
    return data;
}

inline DataValue Patched(DataValue data, const DataValue& changes) {
    data = WithNulls(std::move(data));
    Patch(data, changes);
    DropNulls(data);
    return data;
}

/// A property's value. `setting` may be null. The result may be held in `scratch`.
inline const DataValue& PropertyValue(const Setting* setting, const DataValue& usual, DataValue& scratch) {
    if (setting == nullptr || !IsInUse(*setting, usual)) {
        return usual; // NOLINT(bugprone-return-const-ref-from-parameter): a copy would slow spawning
    }
    if (setting->form == Setting::Form::Partial) {
        return scratch = Patched(usual, setting->value);
    }
    if (setting->form == Setting::Form::Whole && usual.IsNumber() && !setting->value.IsNumber()) {
        return scratch = NumberIn(setting->value, false).value_or(usual);
    }
    return setting->value;
}

/// Adds to a partial value whatever else it needs to turn the default into `wanted`.
inline void CompleteChanges(DataValue& partial, const DataValue& usual, const DataValue& wanted) {
    if (std::optional<DataValue> rest = ChangesFrom(Patched(usual, partial), wanted)) {
        Patch(partial, std::move(*rest));
    }
}

/// The setting that comes of changing a property that had its default.
inline Setting ChangeOfDefault(std::string key, DataValue change) {
    const bool isPartial = change.Is(DataValue::Kind::Object);
    return {std::move(key), std::move(change), isPartial ? Setting::Form::Partial : Setting::Form::Whole};
}

/// Changes the value that a setting stands for as `Patch` would.
inline void ChangeSetting(Setting& setting, DataValue change, const DataValue& usual) {
    if (!AreObjects(setting.value, change)) {
        setting.value = std::move(change);
        setting.form = Setting::Form::Whole;
    } else if (setting.form == Setting::Form::Partial) {
        const DataValue wanted = Patched(Patched(usual, setting.value), change);
        Patch(setting.value, std::move(change));
        CompleteChanges(setting.value, usual, wanted);
    } else {
        setting.value = Patched(std::move(setting.value), change);
    }
}

/// The same for a property that may have no setting in use.
inline void ChangeProperty(Settings& settings, const DataMember& declared, DataValue change) {
    Setting* const setting = FindSetting(settings, declared.key);
    if (setting == nullptr) {
        settings.push_back(ChangeOfDefault(declared.key, std::move(change)));
    } else if (!IsInUse(*setting, declared.value)) {
        *setting = ChangeOfDefault(declared.key, std::move(change));
    } else {
        ChangeSetting(*setting, std::move(change), declared.value);
    }
}

/// Null, as data, if the script has no such property.
inline DataValue DefaultOf(const DataValue& defaults, std::string_view key) {
    const DataValue* const usual = defaults.Find(key);
    return usual != nullptr ? *usual : DataValue();
}

/// Makes settings what saving and loading them would, and leaves each property's value as it is. `prefab` has the
/// settings that the entity's prefab gives the script, and is null if the script does not come from one.
///
/// A file cannot unset what a prefab sets. And an object is partial in a file just where it overrides a prefab that has
/// no whole value for it.
inline void ConformToFile(Settings& settings, const DataValue& defaults, const Settings* prefab) {
    using Form = Setting::Form;
    const Settings none;
    const Settings& inherited = prefab != nullptr ? *prefab : none;
    const MemberFinder inOwn(settings);
    for (const Setting& setting : inherited) {
        if (inOwn.Find(setting.key) == Absent) {
            const DataValue* const usual = defaults.Find(setting.key);
            settings.push_back(usual != nullptr && IsInUse(setting, *usual) ? Setting{setting.key, WithNulls(*usual)}
                                                                            : setting);
        }
    }
    const MemberFinder inPrefab(inherited);
    for (Setting& setting : settings) {
        if (!setting.value.Is(DataValue::Kind::Object) || setting.form == Form::Stray) {
            continue;
        }
        const std::uint32_t under = inPrefab.Find(setting.key);
        const bool isPartial = prefab != nullptr && (under == Absent || inherited[under].form == Form::Partial);
        const DataValue usual = DefaultOf(defaults, setting.key);
        if (isPartial) {
            const DataValue whole = Patched(setting.form == Form::Partial ? usual : DataValue(), setting.value);
            DataValue partial = under != Absent ? inherited[under].value : DataValue();
            Patch(partial, std::move(setting.value));
            CompleteChanges(partial, usual, whole);
            setting.value = std::move(partial);
        } else if (setting.form == Form::Partial) {
            setting.value = Patched(usual, setting.value);
        }
        setting.form = isPartial ? Form::Partial : Form::Whole;
    }
}

} // namespace troupe::detail
