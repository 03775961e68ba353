#pragma once

#include "../../scene.hpp"
#include "blueprint.hpp"
#include "described_links.hpp"
#include "id_table.hpp"
#include "link_operations.hpp"
#include "link_record.hpp"

#include <cstddef>
#include <span>
#include <utility>

// Giving new entities their links.
namespace troupe::detail {

/// Whether these have no link yet, so that no link from one need be looked for before it is made. Only a listener that
/// heard of one being disabled can have given it any.
inline bool AreUnlinked(const Scene& scene, std::span<const EntityId> made) noexcept {
    const LinkSet* const links = LinksOf(scene);
    for (std::size_t i = 0; links != nullptr && i < made.size(); ++i) {
        if (made[i] && links->MayHaveLinks(made[i].GetIndex())) {
            return false;
        }
    }
    return true;
}

/// Leaves with its source a link that this build does not wholly know, as the last of its kind.
inline void KeepLink(Scene& scene, LinkRecord link) {
    if (const Entity source = scene.GetEntity(link.source); source.IsAlive()) {
        link.rank = IdTable::Of(scene).NextRank();
        source.GetOrAddComponent<KeptLinks>().links.push_back(std::move(link));
    }
}

/// Makes a blueprint's links. `fill(number, object)` puts the data of one into a new object.
template <class Fill>
void GiveLinks(Scene& scene, const Blueprint& blueprint, std::span<const EntityId> made, const Fill& fill) {
    const bool areNew = AreUnlinked(scene, made);
    std::size_t number = 0;
    for (const LinkRecord& link : blueprint.links) {
        const LinkEnds ends{made[link.source.GetIndex()], made[link.target.GetIndex()], areNew};
        if (link.part.type != nullptr) {
            MakeLink(scene, *link.part.type, ends, nullptr, [&fill, number](void* at) { fill(number, at); });
        }
        if (link.part.type == nullptr || link.part.hasUnknown) {
            LinkRecord kept{ends.source, ends.target, link.part};
            Blueprint::PointAt(made, kept.part.value);
            KeepLink(scene, std::move(kept));
        }
        ++number;
    }
}

/// For entities whose making has failed. With no links, they take no other entity with them when they are destroyed.
inline void CutLinks(Scene& scene, std::span<const EntityId> made) noexcept {
    LinkPort* const links = StateOf(scene).links;
    for (std::size_t i = 0; links != nullptr && i < made.size(); ++i) {
        if (scene.GetRegistry().IsAlive(made[i])) {
            links->forget(*links, made[i].GetIndex());
        }
    }
}

} // namespace troupe::detail
