#pragma once

#include "../type_catalog.hpp"

#include "../../core/detail/text.hpp"
#include "described_links.hpp"
#include "overwriting.hpp"
#include "own_entities.hpp"
#include "part.hpp"
#include "part_index.hpp"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE std::vector<Entity> TypeCatalog::GetTargets(Entity source, std::string_view kind) const {
    return detail::FarEnds(source, index_->ResolveLink(kind).type, detail::LinkTable::From);
}

TROUPE_DETAIL_ONCE std::vector<Entity> TypeCatalog::GetSources(Entity target, std::string_view kind) const {
    return detail::FarEnds(target, index_->ResolveLink(kind).type, detail::LinkTable::To);
}

TROUPE_DETAIL_ONCE Result<DataValue> TypeCatalog::GetLink(Entity source, std::string_view kind, Entity target) const {
    const detail::Part part = index_->ResolveLink(kind);
    if (Result<> there = ExpectLink("TypeCatalog::GetLink", source, part, target, true); !there) {
        return there.Error();
    }
    const Scene& scene = source.GetScene();
    return detail::DataOf(*part.type, detail::FindLink(scene, *part.type, source, target), detail::HostOf(scene));
}

TROUPE_DETAIL_ONCE Result<> TypeCatalog::Link(Entity source, std::string_view kind, Entity target,
                                              DataValue fields) const {
    detail::Part part = index_->ResolveLink(kind);
    if (Result<> fit = ExpectLink("TypeCatalog::Link", source, part, target, false); !fit) {
        return fit;
    }
    detail::RequireOwnEntities("TypeCatalog::Link", source, part.name, fields);
    Scene& scene = source.GetScene();
    void* const present = detail::FindLink(scene, *part.type, source, target);
    if (present != nullptr && detail::ChangesNothing(*part.type, fields)) {
        return {};
    }
    if (present == nullptr && fields.Is(DataValue::Kind::Null)) {
        fields = detail::NoFields(part.type);
    }
    const DataValue old = present != nullptr ? detail::DataOf(*part.type, present, detail::HostOf(scene)) : DataValue();
    part.value = old;
    if (Result<> checked = Check(part, fields); !checked) {
        return checked;
    }
    if (present != nullptr) {
        return detail::OverwriteChecked(*part.type, fields, old, present, detail::HostOf(scene));
    }
    detail::MakeLink(scene, *part.type, {source, target}, nullptr,
                     [&](void* at) { detail::Fill(*part.type, fields, at, detail::HostOf(scene)); });
    return {};
}

TROUPE_DETAIL_ONCE Result<> TypeCatalog::Unlink(Entity source, std::string_view kind, Entity target) const {
    const detail::Part part = index_->ResolveLink(kind);
    Result<> there = ExpectLink("TypeCatalog::Unlink", source, part, target, true);
    if (there) {
        part.type->internal.linking->remove(source.GetScene(), *part.type, source, target);
    }
    return there;
}

/// Without `present`, the link need not be there, but it must be one that could be made.
TROUPE_DETAIL_ONCE Result<> TypeCatalog::ExpectLink(const char* operation, Entity source, const detail::Part& part,
                                                    Entity target, bool present) const {
    const auto fault = [&part](std::string cause) { return DataError{"", 0, part.name, std::move(cause)}; };
    if (!part.IsKnown()) {
        return fault("unknown kind of link." +
                     detail::SuggestNearest(part.name, GetNames(TypeDescription::Role::Link)));
    }
    if (!source.IsAlive() || !target.IsAlive()) {
        return fault(source.IsAlive() ? "the target is dead or null." : "the source is dead or null.");
    }
    const detail::World& world = detail::WorldOf(source.GetScene().GetRegistry());
    (void)world.Own(operation, target);
    if (present && detail::FindLink(source.GetScene(), *part.type, source, target) == nullptr) {
        return fault(
            detail::Join({world.checks.Describe(source), " has none to ", world.checks.Describe(target), "."}));
    }
    for (const EntityId end : {source.GetId(), target.GetId()}) {
        if (!present && world.entities.Is(end.GetIndex(), detail::EntityTable::Dying)) {
            return fault(world.checks.Describe(end) + " is being destroyed.");
        }
    }
    return {};
}

} // namespace troupe
