#pragma once

#include "../faults.hpp"

#include "../../core/detail/contains.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/origin_components.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "../../reflect/detail/raw_value.hpp"
#include "origin.hpp"

#include <string>
#include <utility>
#include <vector>

namespace troupe::detail {

inline void CheckReference(Entity entity, const std::string& part, EntityId target,
                           std::vector<edit_tools::Fault>& faults) {
    if (target && !entity.GetScene().GetRegistry().IsAlive(target)) {
        std::string text = part + " refers to an entity that has been deleted, which saving makes null.";
        if (!Contains(faults, text, &edit_tools::Fault::text)) {
            faults.push_back({std::move(text), ""});
        }
    }
}

inline void CheckReferences(Entity entity, const TypeDescription& type, std::vector<edit_tools::Fault>& faults) {
    const Scene& scene = entity.GetScene();
    ForEachReference(type, FindOn(scene, entity, type), false, [&](const TypeDescription& reference, void* at) {
        if (!IsForeign(reference, at, HostOf(scene))) {
            CheckReference(entity, type.name, LoadReference(reference, at), faults);
        }
        return false;
    });
}

} // namespace troupe::detail

namespace troupe::edit_tools {

TROUPE_DETAIL_ONCE std::vector<Fault> ListFaults(Entity entity, const TypeCatalog& catalog) {
    std::vector<Fault> faults;
    if (!entity) {
        return faults;
    }
    const detail::PartIndex& index = detail::IndexOf(catalog);
    const detail::Origin origin(entity);
    const bool isPlaceholder = origin.link.prefab != nullptr && !origin.IsKnown();
    if (isPlaceholder) {
        faults.push_back({"This is a placeholder, which keeps its data. " + origin.link.prefab->fault, ""});
    } else if (origin.link.root == entity.GetId() && origin.link.prefab->hasPlaceholder) {
        faults.push_back({"A prefab within this one could not be loaded. A placeholder keeps its data.", ""});
    }
    if (const auto* const kept = entity.TryGetComponent<const detail::KeptParts>()) {
        for (const detail::Part& part : kept->parts) {
            if (!part.hasUnknown) {
                ScriptProvider* const provider = index.Resolve(part.name).provider;
                const Result<DataValue> loaded = provider != nullptr ? provider->GetDefaults(part.name) : DataValue();
                faults.push_back({part.name + (loaded ? " is unknown. Its data is kept."
                                                      : " is broken. Its data is kept. " + loaded.Error().ToString()),
                                  ""});
            }
        }
    }
    const bool isAtRest = entity.GetScene().GetFrameCount() == 0; // in a running game, such references are usual
    const auto checkScript = [&](const TypeDescription& script) {
        if (script.internal.forEachNeed == nullptr || isPlaceholder) {
            return;
        }
        script.internal.forEachNeed([&](const detail::TypeInfo& need) {
            if (detail::WorldOf(entity.GetScene().GetRegistry()).LookUp(need, entity) != nullptr ||
                index.IsIgnored(need)) {
                return;
            }
            const TypeDescription* const type = index.types.Find(need);
            Fault fault{detail::Join({script.name, " will not update, because the entity has no ",
                                      type != nullptr ? type->name : detail::DisplayName(need), "."}),
                        type != nullptr ? type->name : ""};
            if (!detail::Contains(faults, fault.text, &Fault::text)) {
                faults.push_back(std::move(fault));
            }
        });
    };
    const auto checkType = [&](const TypeDescription& type) {
        checkScript(type);
        if (isAtRest) {
            detail::CheckReferences(entity, type, faults);
        }
    };
    index.ForEachTypeOn(entity, checkType, [](const detail::TypeInfo&) {});
    for (ScriptProvider* const provider : index.providers) {
        for (const std::string& name : isAtRest ? provider->List(entity) : std::vector<std::string>()) {
            if (const Result<DataValue> properties = provider->Get(entity, name)) {
                detail::ForEachEntityIn(properties.Value(), [&](const DataValue& id) {
                    detail::CheckReference(entity, name, id.AsEntity(), faults);
                });
            }
        }
    }
    return faults;
}

} // namespace troupe::edit_tools
