#pragma once

#include "../../core/detail/text.hpp"
#include "../data_value.hpp"
#include "../script_provider.hpp"
#include "../type_description.hpp"
#include "attachment.hpp"
#include "data_editing.hpp"
#include "findings.hpp"
#include "former_names.hpp"
#include "fresh_defaults.hpp"
#include "settings.hpp"
#include "settings_keeper.hpp"
#include "special_numbers.hpp"
#include "value_reader.hpp"
#include "value_writer.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail {

/// A component, a script or what a link holds, as data. With neither a type nor a provider, this build does not know
/// it.
struct Part {
    [[nodiscard]] bool IsKnown() const noexcept { return type != nullptr || provider != nullptr; }
    [[nodiscard]] bool IsSameAs(const Part& other) const noexcept {
        return name == other.name && isScript == other.isScript;
    }

    std::string name;
    const TypeDescription* type = nullptr;
    ScriptProvider* provider = nullptr;
    bool isScript = false;
    bool hasUnknown = false;    ///< Its value has fields that this build does not know.
    std::uint32_t partials = 0; ///< If its value holds settings: how many, at its end, are partial.
    DataValue value{};
};

/// Whether it is a script whose value is an object. For a `SettingsKeeper`'s, that has a member for each setting.
inline bool MayHoldSettings(const Part& part) noexcept {
    return part.isScript && part.type == nullptr && part.value.Is(DataValue::Kind::Object);
}

/// Of the setting at a place among a part's members.
inline Setting::Form FormOfSetting(const Part& part, std::size_t place) {
    return place + part.partials >= part.value.AsObject().size() ? Setting::Form::Partial : Setting::Form::Whole;
}

inline Settings SettingsOf(const Part& part) {
    const DataValue::Object& members = part.value.AsObject();
    Settings settings;
    settings.reserve(members.size());
    for (const DataMember& member : members) {
        settings.push_back({member.key, member.value, FormOfSetting(part, settings.size())});
    }
    return settings;
}

inline void StoreSettings(Part& part, Settings settings) {
    DataValue::Object members;
    members.reserve(settings.size());
    part.partials = 0;
    for (const bool isPartial : {false, true}) {
        for (Setting& setting : settings) {
            if ((setting.form == Setting::Form::Partial) == isPartial) {
                members.push_back({std::move(setting.key), std::move(setting.value)});
                part.partials += isPartial ? 1U : 0U;
            }
        }
    }
    part.value = std::move(members);
}

inline Part PartOf(const TypeDescription& type) {
    return {type.name, &type, nullptr, type.role == TypeDescription::Role::Script};
}

/// Null if it is not there.
template <class Parts>
auto* FindPart(Parts& parts, const Part& like) noexcept {
    for (auto& part : parts) {
        if (part.IsSameAs(like)) {
            return &part;
        }
    }
    return static_cast<decltype(parts.data())>(nullptr);
}

/// What a new object is given when its data is left out.
inline DataValue NoFields(const TypeDescription* type) {
    const bool isValue = type != nullptr && type->kind != TypeDescription::Kind::Object && type->internal.construct;
    return isValue ? DataOf(*type, Scratch(*type).Get(), nullptr) : DataValue::Object();
}

/// Whether `fields`, given for an object that exists, ask for no change. Null does, unless the object can be null.
inline bool ChangesNothing(const TypeDescription& type, const DataValue& fields) {
    using Kind = TypeDescription::Kind;
    const Kind kind = StoredType(type).kind;
    return fields.Is(DataValue::Kind::Null) && kind != Kind::Optional && kind != Kind::Entity && kind != Kind::Variant;
}

/// Holds a provided script's property to the type of its default.
inline bool CheckProperty(const DataValue& usual, DataValue& given, const Place& place, Findings& findings) {
    if (!FitsProperty(usual, given)) {
        return findings.Expected(place, given, DescribeProperty(usual));
    }
    if (usual.IsNumber() && !given.IsNumber()) {
        given = NumberIn(given, false).value_or(usual);
    }
    return true;
}

/// Checks the properties that are given. Returns whether any is unknown.
inline bool CheckProperties(const Part& script, const DataValue& defaults, DataValue& given, const Place& place,
                            Findings& findings) {
    bool anyUnknown = false;
    for (DataMember& member : given.AsObject()) {
        if (const DataValue* const usual = defaults.Find(member.key)) {
            CheckProperty(*usual, member.value, place[member.key], findings);
        } else {
            anyUnknown = true;
            findings.Warn(place[member.key], member.value.GetLine(), script.name, member.key, [&] {
                return Join({"unknown property.", SuggestNearest(member.key, defaults.AsObject(), &DataMember::key)});
            });
        }
    }
    return anyUnknown;
}

/// Checks a provided script's value, and fills in the defaults that it leaves out.
inline bool CompleteProperties(Part& part, const Place& place, Findings& findings) {
    const Result<DataValue> defaults = part.provider->GetDefaults(part.name);
    if (!defaults) {
        return findings.Fail(place, part.value.GetLine(), {defaults.Error().ToString()});
    }
    if (!findings.Expect(place, part.value, DataValue::Kind::Object)) {
        return false;
    }
    DataValue complete = defaults.Value().AsObject();
    Retarget(complete, [](EntityId) { return EntityId(); });
    part.hasUnknown = CheckProperties(part, defaults.Value(), part.value, place, findings) || part.hasUnknown;
    for (DataMember& member : part.value.AsObject()) {
        if (defaults.Value().Find(member.key) != nullptr) {
            complete.Set(member.key, std::move(member.value));
        } else {
            complete.AsObject().push_back(std::move(member));
        }
    }
    part.value = std::move(complete);
    return !findings.error;
}

/// `Amend`, for a part that holds only what is set. If the script is missing, there is nothing to check against.
inline bool AmendSettings(Part& part, SettingsKeeper& keeper, DataValue changes, const Place& place,
                          Findings& findings) {
    Result<const DataValue*> found = keeper.FindDefaults(part.name);
    if (!found && findings.forgiving) {
        findings.Warn(place, changes.GetLine(), "broken", part.name, [&] { return found.Error().ToString(); });
        found = static_cast<const DataValue*>(nullptr);
    } else if (!found) {
        return findings.Fail(place, changes.GetLine(), {found.Error().ToString()});
    }
    if (!findings.Expect(place, changes, DataValue::Kind::Object)) {
        return false;
    }
    const DataValue none;
    const DataValue& defaults = found.Value() != nullptr ? *found.Value() : none;
    if (found.Value() != nullptr) {
        CheckProperties(part, defaults, changes, place, findings);
    }
    if (part.value.Is(DataValue::Kind::Null)) {
        part.value = std::move(changes);
        return !findings.error;
    }
    Settings settings = SettingsOf(part);
    const MemberFinder finder(settings);
    for (DataMember& change : changes.AsObject()) {
        if (const std::uint32_t old = finder.Find(change.key); old != Absent) {
            ChangeSetting(settings[old], std::move(change.value), DefaultOf(defaults, change.key));
        } else {
            settings.push_back(ChangeOfDefault(std::move(change.key), std::move(change.value)));
        }
    }
    StoreSettings(part, std::move(settings));
    return !findings.error;
}

/// Checks `changes`, and lays them over the part's value if it has one. With `complete`, the result has every field.
inline bool Amend(Part& part, DataValue changes, bool complete, const Place& place, Findings& findings) {
    if (SettingsKeeper* const keeper = SettingsKeeper::Of(part.provider)) {
        return AmendSettings(part, *keeper, std::move(changes), place, findings);
    }
    if (part.type == nullptr) {
        Patch(part.value, std::move(changes));
        return part.provider == nullptr || CompleteProperties(part, place, findings);
    }
    if (!part.type->internal.construct) {
        return findings.Fail(place, changes.GetLine(),
                             {"a ", part.name, " cannot be made from data: it has no default ",
                              "constructor, and the catalog was given no arguments for one."});
    }
    Scratch scratch(*part.type);
    const bool layered = !part.value.Is(DataValue::Kind::Null);
    if (layered) {
        Fill(*part.type, part.value, scratch.Get(), nullptr);
    }
    ValueReader reader(findings);
    if (!reader.Read(*part.type, changes, scratch.Get(), place)) {
        return false;
    }
    if (reader.sawFormerName) {
        UpdateNames(*part.type, changes);
    }
    Patch(part.value, std::move(changes));
    part.hasUnknown = part.hasUnknown || reader.sawUnknown;
    if (complete || layered || part.hasUnknown) {
        const auto rebuild = [&part] {
            Scratch twin(*part.type);
            Fill(*part.type, part.value, twin.Get(), nullptr);
            return DataOf(*part.type, twin.Get(), nullptr);
        };
        // A setter may have changed a field that the changes leave out, and which must keep its value.
        DataValue whole = layered && reader.sawSetter ? rebuild() : DataOf(*part.type, scratch.Get(), nullptr);
        if (complete) {
            DropFreshDefaults(whole, rebuild(), &part.value);
        }
        if (part.hasUnknown) {
            Restore(whole, part.value, false);
        }
        part.value = std::move(whole);
    }
    return true;
}

/// Gives an entity a known part that has been checked. With `entities`, a reference's index is a place in that list.
inline void Give(Entity entity, const Part& part, std::span<const EntityId> entities) {
    Scene& scene = entity.GetScene();
    if (part.type != nullptr) {
        AttachTo(scene, entity, *part.type, nullptr,
                 [&](void* at) { Fill(*part.type, part.value, at, HostOf(scene), entities); });
    } else if (SettingsKeeper* const keeper = SettingsKeeper::Of(part.provider)) {
        keeper->Add(entity, part, entities);
    } else {
        DataValue properties = part.value;
        Retarget(properties, [entities](EntityId id) { return entities.empty() ? id : entities[id.GetIndex()]; });
        part.provider->Set(entity, part.name, properties);
    }
}

} // namespace troupe::detail
