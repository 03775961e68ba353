#pragma once

#include "../type_catalog.hpp"

#include "../../core/detail/gate.hpp"
#include "../../core/detail/text.hpp"
#include "described_resources.hpp"
#include "method_call.hpp"
#include "overwriting.hpp"
#include "own_entities.hpp"

#include <string>
#include <string_view>
#include <utility>

namespace troupe {
namespace detail {

/// The description of a resource, which with `scene` must be there.
inline Result<const TypeDescription*> ExpectResource(const TypeCatalog& catalog, std::string_view name,
                                                     const Scene* scene) {
    const TypeDescription* const type = catalog.Find(name);
    if (type == nullptr || type->internal.resource == nullptr) {
        return DataError{"", 0, std::string(name),
                         "unknown resource." + SuggestNearest(name, catalog.GetNames(TypeDescription::Role::Resource))};
    }
    if (scene != nullptr && ResourceIn(*scene, *type, false) == nullptr) {
        return DataError{"", 0, type->name, "the scene has no such resource."};
    }
    return type;
}

} // namespace detail

TROUPE_DETAIL_ONCE bool TypeCatalog::HasResource(const Scene& scene, std::string_view name) const {
    const TypeDescription* const type = Find(name);
    return type != nullptr && type->internal.resource != nullptr && detail::ResourceIn(scene, *type, false) != nullptr;
}

TROUPE_DETAIL_ONCE Result<DataValue> TypeCatalog::GetResource(const Scene& scene, std::string_view name) const {
    const Result<const TypeDescription*> type = detail::ExpectResource(*this, name, &scene);
    if (!type) {
        return type.Error();
    }
    return detail::DataOf(*type.Value(), detail::ResourceIn(scene, *type.Value(), false), detail::HostOf(scene));
}

TROUPE_DETAIL_ONCE Result<> TypeCatalog::SetResource(Scene& scene, std::string_view name, DataValue fields) const {
    const Result<const TypeDescription*> found = detail::ExpectResource(*this, name, nullptr);
    if (!found) {
        return found.Error();
    }
    const TypeDescription& type = *found.Value();
    detail::RequireOwnEntities("TypeCatalog::SetResource", scene, {}, type.name, fields);
    if (detail::ResourceIn(scene, type, false) == nullptr) {
        detail::Part part = detail::PartOf(type);
        Result<> checked = Check(part, fields.Is(DataValue::Kind::Null) ? detail::NoFields(&type) : std::move(fields));
        if (checked) {
            detail::GiveResource(scene, type, part.value);
        }
        return checked;
    }
    void* const object = detail::ResourceIn(scene, type, true);
    if (object == nullptr) {
        return DataError{"", 0, type.name, std::string(detail::BoundAsConst)};
    }
    detail::Findings findings;
    findings.strict = true;
    const detail::HoldUnlessFrozen keepObject(detail::WorldOf(scene.GetRegistry()).gate);
    const bool set = detail::ChangesNothing(type, fields) ||
                     detail::Overwrite(type, fields, object, detail::HostOf(scene), {nullptr, type.name}, findings);
    return set ? Result<>() : *findings.error;
}

TROUPE_DETAIL_ONCE Result<> TypeCatalog::RemoveResource(Scene& scene, std::string_view name) const {
    const Result<const TypeDescription*> type = detail::ExpectResource(*this, name, &scene);
    if (!type) {
        return type.Error();
    }
    type.Value()->internal.resource->remove(scene.GetRegistry());
    return {};
}

TROUPE_DETAIL_ONCE bool TypeCatalog::IsLevelResource(const Scene& scene, std::string_view name) const {
    const TypeDescription* const type = Find(name);
    return type != nullptr && detail::IsSavedResource(*index_, *type) &&
           detail::WorldOf(scene.GetRegistry()).resources.Owns(*type->internal.info);
}

TROUPE_DETAIL_ONCE void TypeCatalog::RemoveLevelResources(Scene& scene) const {
    scene.RemoveResource<detail::KeptResources>();
    for (const TypeDescription* const type : GetTypes()) {
        if (IsLevelResource(scene, type->name)) {
            type->internal.resource->remove(scene.GetRegistry());
        }
    }
}

TROUPE_DETAIL_ONCE Result<DataValue> TypeCatalog::CallResource(Scene& scene, std::string_view name,
                                                               std::string_view method,
                                                               const DataValue::List& arguments) const {
    const Result<const TypeDescription*> found = detail::ExpectResource(*this, name, &scene);
    if (!found) {
        return found.Error();
    }
    const TypeDescription& type = *found.Value();
    detail::RequireOwnEntities("TypeCatalog::CallResource", scene, {}, type.name, arguments);
    const TypeDescription::Method* const known = type.FindMethod(method);
    void* const object = detail::ResourceIn(scene, type, known != nullptr && !known->internal->isConst);
    if (object == nullptr) {
        return DataError{"", 0, type.name, std::string(detail::BoundAsConst)};
    }
    return detail::CallNamed(scene, type, object, method, arguments);
}

} // namespace troupe
