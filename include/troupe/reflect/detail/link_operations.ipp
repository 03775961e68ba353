#pragma once

#include "link_operations.hpp"

#include "../../links/detail/link_set.hpp"
#include "described_links.hpp"
#include "raw_value.hpp"

namespace troupe::detail {

inline void InsertLink(Scene& scene, const TypeDescription& type, LinkEnds ends, LinkOperations::Contents contents) {
    SceneState& state = StateOf(scene);
    const EntityTable& entities = state.GetWorld().entities;
    if (!MayBeLinked(entities, ends.source) || !MayBeLinked(entities, ends.target)) {
        return;
    }
    const TypeOperations& operations = type.internal;
    auto build = [&](void* at) {
        BuildAt(at, operations, contents.original, [&](void* made) { contents.fill(contents.context, made); });
    };
    const LinkSet::Builder call = [](void* self, void* at) { (*static_cast<decltype(build)*>(self))(at); };
    LinkTable& table = LinkSet::Prepare(state, *operations.link, ends.source, ends.target);
    (void)LinkSet::Of(state)->Insert(table, ends.source, ends.target, call, &build, ends.isNew);
}

inline void RemoveLink(Scene& scene, const TypeDescription& type, EntityId source, EntityId target) {
    StateOf(scene).GetWorld().checks.RequireChangeable("Unlink", type.internal.info, source);
    LinkTable& table = *LinksOf(scene, type);
    LinkSet::Of(StateOf(scene))->Remove(table, table.Find(source.GetIndex(), target.GetIndex()));
}

TROUPE_DETAIL_ONCE void DescribeLinking(TypeDescription& type, const LinkType& link) noexcept {
    static constexpr LinkOperations linking{&InsertLink, &RemoveLink};
    type.oneTarget = link.oneTarget;
    type.diesWithTarget = link.diesWithTarget;
    type.internal.link = &link;
    type.internal.linking = &linking;
}

} // namespace troupe::detail
