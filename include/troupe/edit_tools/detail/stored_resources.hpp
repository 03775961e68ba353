#pragma once

#include "../../reflect/detail/described_resources.hpp"
#include "../../reflect/type_catalog.hpp"
#include "stored_object.hpp"

#include <vector>

namespace troupe::detail {

/// A scene's described resources, with what it keeps of those that this build does not know.
class StoredResources {
public:
    StoredResources(const Scene& scene, const TypeCatalog& catalog) {
        for (const TypeDescription* const type : catalog.GetTypes()) {
            if (void* const object = type->internal.resource != nullptr ? ResourceIn(scene, *type, true) : nullptr) {
                objects_.emplace_back(scene, *type, object, catalog.IsLevelResource(scene, type->name));
            }
        }
        if (const auto* const kept = scene.TryGetResource<KeptResources>()) {
            kept_ = kept->parts;
        }
    }

    /// Turns a scene that has `present` into one that has these. A resource that the game has bound stays.
    void Restore(Scene& scene, const StoredResources& present, const TypeCatalog& catalog) const {
        for (const StoredObject& object : present.objects_) {
            if (FindStored(objects_, object.type) == nullptr && catalog.IsLevelResource(scene, object.type->name)) {
                object.type->internal.resource->remove(scene.GetRegistry());
            }
        }
        for (const StoredObject& object : objects_) {
            const StoredObject* const old = FindStored(present.objects_, object.type);
            if (old != nullptr && *old == object) {
                continue;
            }
            if (void* const live = ResourceIn(scene, *object.type, true)) {
                object.Overwrite(scene, live, old);
            } else if (ResourceIn(scene, *object.type, false) == nullptr && object.CanBeMade()) {
                AddResourceTo(scene, *object.type, object.copy.get(),
                              [&](void* made) { object.Complete(scene, made); });
            }
        }
        if (!AreSameParts(kept_, present.kept_)) {
            AssureResource<KeptResources>(scene).parts = kept_;
        }
    }

    friend bool operator==(const StoredResources& a, const StoredResources& b) {
        return a.objects_ == b.objects_ && AreSameParts(a.kept_, b.kept_);
    }

private:
    std::vector<StoredObject> objects_;
    std::vector<Part> kept_;
};

} // namespace troupe::detail
