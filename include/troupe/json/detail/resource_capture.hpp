#pragma once

#include "../../core/detail/lists.hpp"
#include "../../reflect/detail/described_resources.hpp"
#include "../../reflect/detail/entity_set.hpp"
#include "../../reflect/detail/findings.hpp"
#include "blueprint_order.hpp"
#include "json_limits.hpp"
#include "part_capture.hpp"

#include <vector>

namespace troupe::detail {

/// All that is saved of a scene's resources, by name. What could not be loaded again is a fault.
inline std::vector<Part> CaptureResources(const Scene& scene, const PartIndex& index, const EntitySet& saved,
                                          const Place& list, Findings& findings) {
    std::vector<Part> parts;
    ForEachSavedResource(scene, index, [&](const TypeDescription& type, const void* object) {
        if (IsLoadable(type, list, findings)) {
            parts.push_back(PartOf(type));
            parts.back().value = CaptureDescribed(scene, type, object, saved, list[type.name], findings);
        }
    });
    if (const auto* const kept = scene.GetRegistry().TryGetResource<KeptResources>()) {
        RestoreKept({kept->parts}, parts);
    }
    if (parts.size() > MaxEntityParts) {
        findings.Fail(list, 0, {TooManyResources});
    }
    SortList(parts, [](const Part& a, const Part& b) { return a.name < b.name; });
    return parts;
}

} // namespace troupe::detail
