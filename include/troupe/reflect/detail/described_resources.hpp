#pragma once

#include "../../core/detail/function_ref.hpp"
#include "../../scene.hpp"
#include "../type_description.hpp"
#include "describing.hpp"
#include "part.hpp"
#include "part_index.hpp"

#include <string_view>
#include <vector>

// Resources of described types, in scenes.
namespace troupe::detail {

inline constexpr std::string_view BoundAsConst = "the scene's resource was bound as const, so it cannot be changed.";

/// A resource with the resources that this build does not know, or knows only some fields of, as they were loaded.
struct KeptResources {
    std::vector<Part> parts;
};

/// Null if the scene has none; or with `writable`, if it was bound as const.
inline void* ResourceIn(const Scene& scene, const TypeDescription& type, bool writable) noexcept {
    return type.internal.resource->find(const_cast<Registry&>(scene.GetRegistry()), writable);
}

/// Gives a scene a new object, or a copy of `original`. It is there only once `fill(object)` has returned.
inline void AddResourceTo(Scene& scene, const TypeDescription& type, const void* original,
                          FunctionRef<void(void*)> fill) {
    type.internal.resource->add(scene.GetRegistry(), [&](void* at) { BuildAt(at, type.internal, original, fill); });
}

/// Gives a scene's resource data that has been checked, after adding it if there is none. One that was bound as const
/// stays as it is.
inline void GiveResource(Scene& scene, const TypeDescription& type, const DataValue& data) {
    const auto fill = [&](void* at) { Fill(type, data, at, HostOf(scene)); };
    if (void* const present = ResourceIn(scene, type, true)) {
        fill(present);
    } else if (ResourceIn(scene, type, false) == nullptr) {
        AddResourceTo(scene, type, nullptr, fill);
    }
}

/// Whether resources of this type are saved and copied: a service that lists no field does not.
inline bool IsSavedResource(const PartIndex& index, const TypeDescription& type) noexcept {
    return type.internal.resource != nullptr && !index.IsIgnored(*type.internal.info) &&
           (type.kind != TypeDescription::Kind::Object || !type.fields.empty());
}

/// Calls `visit(type, object)` for each resource that is saved and copied with the scene, in the catalog's order.
template <class Visit>
void ForEachSavedResource(const Scene& scene, const PartIndex& index, const Visit& visit) {
    for (const TypeDescription* const type : index.types.named) {
        if (void* const object = IsSavedResource(index, *type) ? ResourceIn(scene, *type, true) : nullptr) {
            visit(*type, object);
        }
    }
}

/// Leaves with a scene what a file says of a resource, if this build does not know all of it, in place of what an
/// earlier file said.
inline void KeepResource(Scene& scene, const Part& part) {
    if (auto* const kept = scene.GetRegistry().TryGetResource<KeptResources>()) {
        if (const Part* const old = FindPart(kept->parts, part)) {
            kept->parts.erase(kept->parts.begin() + (old - kept->parts.data()));
        }
    }
    if (!part.IsKnown() || part.hasUnknown) {
        AssureResource<KeptResources>(scene).parts.push_back(part);
    }
}

} // namespace troupe::detail
