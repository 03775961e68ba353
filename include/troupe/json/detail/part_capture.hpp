#pragma once

#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/entity_set.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/origin_components.hpp"
#include "../../reflect/detail/part.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "../../reflect/detail/script_binding.hpp"
#include "../../reflect/detail/value_writer.hpp"
#include "altered_values.hpp"
#include "settings_capture.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail {

inline void WarnOfUnsaved(const std::string& type, std::string_view why, const Place& entity, Findings& findings) {
    findings.Warn(entity, 0, "unsaved", type, [&] { return Join({type, " is not saved: ", why}); });
}

/// Warns if it is not.
inline bool IsLoadable(const TypeDescription& type, const Place& place, Findings& findings) {
    if (!type.internal.construct) {
        WarnOfUnsaved(type.name, "it has no default constructor, so it could not be loaded.", place, findings);
    }
    return static_cast<bool>(type.internal.construct);
}

inline void CaptureProvided(Entity entity, ScriptProvider& provider, const Blueprint::Record& base,
                            std::span<const EntityId> members, const Place& list, std::vector<Part>& parts,
                            Findings& findings) {
    for (std::string& name : provider.List(entity)) {
        Part& part = parts.emplace_back(Part{std::move(name), nullptr, &provider, true});
        if (SettingsKeeper* const keeper = SettingsKeeper::Of(&provider)) {
            CaptureSettings(entity, *keeper, part, base, members, list[part.name], findings);
        } else if (Result<DataValue> properties = provider.Get(entity, part.name)) {
            part.value = std::move(properties.Value());
            CompleteProperties(part, list[part.name], findings);
        } else {
            findings.Fail(list[part.name], 0, {properties.Error().ToString()});
        }
    }
}

/// Puts back what was loaded and not understood. Unknown fields are left out while their part is absent.
inline void RestoreKept(const KeptParts& kept, std::vector<Part>& parts) {
    for (const Part& old : kept.parts) {
        Part* const part = FindPart(parts, old);
        if (part == nullptr && !old.hasUnknown) {
            parts.push_back(old);
        } else if (part != nullptr && part->type != nullptr) {
            Restore(part->value, old.value, true);
        } else if (part != nullptr && AreObjects(part->value, old.value)) {
            // Not within a property, which the script may have changed.
            const MemberFinder present(part->value.AsObject());
            for (const DataMember& member : old.value.AsObject()) {
                if (present.Find(member.key) == Absent) {
                    part->value.AsObject().push_back(member);
                }
            }
        }
    }
}

/// Loading gives a `Check` another object than saving does: members that are not fields have their defaults, no
/// reference can be followed, and some have become null.
inline void CheckAsLoaded(const TypeDescription& type, const DataValue& value, const ValueWriter& writer,
                          const EntitySet& saved, const Place& place, Findings& findings) {
    DataValue retargeted = writer.sawReference ? value : DataValue();
    Retarget(retargeted, [&saved](EntityId id) { return saved.Find(id) != Absent ? id : EntityId(); });
    const DataValue& written = writer.sawReference ? retargeted : value;
    Scratch loaded(type);
    ValueReader reader(findings, ValueReader::Trust::Assets);
    if (!reader.Read(type, written, loaded.Get(), place)) {
        findings.error->cause += " On loading, members that are not fields have their defaults.";
        findings.error->cause +=
            writer.sawReference ? " A reference to what is not saved is null, and a Check can only test its GetId()."
                                : "";
    } else if (writer.sawSetter && !reader.sawRefusal) {
        WarnOfAltered(written, DataOf(type, loaded.Get(), nullptr), place, findings);
    }
}

inline DataValue CaptureDescribed(const Scene& scene, const TypeDescription& type, const void* object,
                                  const EntitySet& saved, const Place& place, Findings& findings) {
    if (type.internal.wasBuiltAlike && !type.internal.wasBuiltAlike(object)) {
        findings.Fail(place, 0,
                      {"it was built from other arguments than the catalog has for ", Quote(type.name),
                       ", and would load with the catalog's. Build it from those, or give it a type of its own."});
    }
    ValueWriter writer(findings, HostOf(scene));
    DataValue value = writer.Write(type, object, place);
    if (writer.sawCheck && !findings.error) {
        CheckAsLoaded(type, value, writer, saved, place, findings);
    }
    return value;
}

/// Leaves in `value` what differs from a prefab's, whose references are places in `members`. False if nothing does.
inline bool ReduceToChanges(const Scene& scene, DataValue& value, DataValue usual, std::span<const EntityId> members) {
    const auto living = [&scene](EntityId id) { return scene.GetRegistry().IsAlive(id) ? id : EntityId(); };
    Blueprint::PointAt(members, usual);
    Retarget(usual, living);
    Retarget(value, living);
    std::optional<DataValue> changes = ChangesFrom(usual, value);
    value = changes ? std::move(*changes) : DataValue();
    return changes.has_value();
}

/// The name of the script among `parts` that a component binds, or nothing. It may be one that this build only keeps.
inline std::string NameOfBound(const NativeScriptComponent& component, const PartIndex& index, const KeptParts* kept,
                               const std::vector<Part>& parts) {
    if (ScriptBinding::BoundBy(component) != nullptr) {
        const TypeDescription* const type = index.BoundBy(component);
        return type != nullptr && FindPart(parts, PartOf(*type)) != nullptr ? type->name : "";
    }
    const Part* const loaded = kept != nullptr ? FindPart(kept->parts, PartOf(index.binding.type)) : nullptr;
    const Part* const script = loaded != nullptr ? ScriptBinding::BoundBy(*loaded, kept->parts) : nullptr;
    return script != nullptr && !script->IsKnown() ? script->name : "";
}

/// All that is saved of an entity's components and scripts, by name. What could not be loaded again is a fault.
/// They will be compared with `base`, whose references are places in `members`.
inline std::vector<Part> CaptureParts(Entity entity, const PartIndex& index, const EntitySet& saved,
                                      const Blueprint::Record& base, std::span<const EntityId> members,
                                      const Place& place, Findings& findings) {
    const Place lists[] = {place["components"], place["scripts"]};
    std::vector<Part> parts;
    index.ForEachTypeOn(
        entity,
        [&](const TypeDescription& type) {
            if (type.internal.isBinding || !IsLoadable(type, place, findings)) {
                return;
            }
            const Scene& scene = entity.GetScene();
            const Place& list = lists[type.role == TypeDescription::Role::Script ? 1 : 0];
            parts.push_back(PartOf(type));
            parts.back().value =
                CaptureDescribed(scene, type, FindOn(scene, entity, type), saved, list[type.name], findings);
        },
        [&](const TypeInfo& info) {
            WarnOfUnsaved(DisplayName(info), "describe it in the catalog, or Ignore it.", place, findings);
        });
    for (ScriptProvider* provider : index.providers) {
        CaptureProvided(entity, *provider, base, members, lists[1], parts, findings);
    }
    const auto* const kept = entity.TryGetComponent<const KeptParts>();
    if (const NativeScriptComponent* const component = index.BindingOn(entity)) {
        Part binding = PartOf(index.binding.type);
        binding.value =
            DataValue::Object{{std::string(ScriptBinding::Key), NameOfBound(*component, index, kept, parts)}};
        parts.push_back(std::move(binding));
    }
    if (kept != nullptr) {
        RestoreKept(*kept, parts);
        for (Part& part : parts) {
            if (IsAwaitedScript(part) && SettingsKeeper::Awaiting(index.providers, part.name) != nullptr) {
                NormalizeSettings(part.value);
            }
        }
    }
    return parts;
}

} // namespace troupe::detail
