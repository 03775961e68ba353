#pragma once

#include "../../core/detail/text.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/described_resources.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/former_names.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "blueprint_order.hpp"
#include "json_limits.hpp"
#include "record_reader.hpp"

#include <string>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Checks a file's `resources`, once its records have been read, and returns them in the catalog's order.
inline std::vector<Part> ReadResources(DataValue& given, const PartIndex& index, RecordReader& records, bool inPrefab,
                                       const Place& list, Findings& findings) {
    std::vector<Part> parts;
    if (inPrefab) {
        findings.Warn(list, given.GetLine(), "resources", findings.file,
                      [] { return "a prefab gives a scene no resources, so these are not used."; });
        return parts;
    }
    if (given.AsObject().size() > MaxEntityParts) {
        findings.Fail(list, given.GetLine(), {TooManyResources});
    }
    for (DataMember& member : given.AsObject()) {
        const Place place = list[member.key];
        const TypeDescription* const type = index.types.Find(member.key);
        Part part = type != nullptr && type->internal.resource != nullptr ? PartOf(*type) : Part{member.key};
        if (findings.error || records.IsSuperseded(part, member, given, place)) {
            continue;
        }
        if (!part.IsKnown()) {
            findings.Warn(place, member.value.GetLine(), "resources", member.key, [&] {
                return "unknown resource." + SuggestNearest(member.key, index.NamesOf(TypeDescription::Role::Resource));
            });
        }
        records.Resolve(member.value, place);
        Amend(parts.emplace_back(std::move(part)), std::move(member.value), true, place, findings);
    }
    OrderParts(parts);
    return parts;
}

/// Warns of those that the scene will not take.
inline void CheckResourcesFor(const Scene& scene, const Blueprint& blueprint, Findings& findings) {
    const Place list{nullptr, "resources"};
    for (const Part& part : blueprint.resources) {
        if (part.type != nullptr && ResourceIn(scene, *part.type, true) != ResourceIn(scene, *part.type, false)) {
            findings.Warn(list[part.name], part.value.GetLine(), "const", part.name,
                          [] { return Join({BoundAsConst, " The value here is dropped."}); });
        }
    }
}

} // namespace troupe::detail
