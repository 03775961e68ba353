#pragma once

#include "../../core/detail/lists.hpp"
#include "../../reflect/detail/described_links.hpp"
#include "../../reflect/detail/link_operations.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "stored_object.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace troupe::detail {

/// A link, with its place in the order of making.
struct StoredLink {
    struct Ends {
        EntityId source;
        EntityId target;
    };

    friend bool operator==(const StoredLink& a, const StoredLink& b) {
        return a.serial == b.serial && a.data == b.data;
    }

    StoredObject data;
    Ends ends;
    std::uint64_t serial;
    Ends later[3]; ///< The links that followed it in each of its lists.
};

/// Calls `visit(table)` for each kind of link that a living entity may have.
template <class Visit>
void ForEachLinkTable(const Scene& scene, EntityId id, const Visit& visit) {
    const LinkSet* const set = LinksOf(scene);
    for (std::size_t i = 0; set != nullptr && set->MayHaveLinks(id.GetIndex()) && i < set->Tables().Size(); ++i) {
        if (set->Tables()[i] != nullptr) {
            visit(*set->Tables()[i]);
        }
    }
}

/// The described links from and to a living entity. `lost` gains the other kinds that it has.
inline std::vector<StoredLink> StoreLinks(Entity entity, const PartIndex& index, std::vector<std::string>& lost) {
    const Scene& scene = entity.GetScene();
    const EntityTable& entities = WorldOf(scene.GetRegistry()).entities;
    std::vector<StoredLink> links;
    ForEachLinkTable(scene, entity, [&](const LinkTable& table) {
        const TypeInfo& info = *table.type.data->info;
        const TypeDescription* const type = index.types.Find(info);
        const auto endsOf = [&](std::uint32_t link) {
            return link != Absent
                       ? StoredLink::Ends{entities.IdAt(table.Source(link)), entities.IdAt(table.Target(link))}
                       : StoredLink::Ends();
        };
        for (const LinkTable::Side side : {LinkTable::From, LinkTable::To}) {
            for (std::uint32_t link = index.IsIgnored(info) ? Absent : table.First(side, entity.GetId().GetIndex());
                 link != Absent; link = table.Next(side, link)) {
                if (type == nullptr || type->role != TypeDescription::Role::Link) {
                    return lost.push_back(DisplayName(info));
                }
                links.push_back({StoredObject(scene, *type, table.Data().Address(link)),
                                 endsOf(link),
                                 table.Serial(link),
                                 {endsOf(table.NextIn(0, link)), endsOf(table.NextIn(1, link)),
                                  endsOf(table.NextIn(LinkTable::All, link))}});
            }
        }
    });
    return links;
}

/// The links of several entities at one moment, each once.
class LinkList {
public:
    void Add(const std::vector<StoredLink>& links) {
        for (const StoredLink& link : links) {
            links_.push_back(&link);
        }
    }

    /// Call it once all are added.
    void Settle() {
        SortList(links_, &ComesFirst);
        links_.erase(std::unique(links_.begin(), links_.end(), std::not_fn(&ComesFirst)), links_.end());
    }

    /// Removes from a scene those of these links that are not `wanted`.
    void RemoveUnless(const LinkList& wanted, Scene& scene) const {
        for (const StoredLink* const link : links_) {
            const TypeDescription& type = *link->data.type;
            if (wanted.Find(*link) == nullptr && NumberOf(scene, type, link->ends) != Absent) {
                type.internal.linking->remove(scene, type, link->ends.source, link->ends.target);
            }
        }
    }

    /// Makes those that `present` lacks, at their old places, and gives the rest their data.
    void Restore(const LinkList& present, Scene& scene) const {
        for (const StoredLink* const link : links_) {
            const StoredObject& data = link->data;
            const StoredLink* const old = present.Find(*link);
            if (const std::uint32_t number = NumberOf(scene, *data.type, link->ends); number != Absent) {
                if (old == nullptr || old->data != data) {
                    data.Overwrite(scene, LinksOf(scene, *data.type)->Data().Address(number),
                                   old != nullptr ? &old->data : nullptr);
                }
            } else if (old == nullptr && data.CanBeMade()) {
                Make(scene, *link);
            }
        }
    }

private:
    /// Within a kind the latest is first, so that the links which followed one are back before it is.
    static bool ComesFirst(const StoredLink* a, const StoredLink* b) noexcept {
        return a->data.type != b->data.type ? a->data.type->internalOrder < b->data.type->internalOrder
                                            : a->serial > b->serial;
    }

    [[nodiscard]] const StoredLink* Find(const StoredLink& like) const {
        const auto found = std::lower_bound(links_.begin(), links_.end(), &like, &ComesFirst);
        return found != links_.end() && !ComesFirst(&like, *found) ? *found : nullptr;
    }

    static std::uint32_t NumberOf(const Scene& scene, const TypeDescription& type, StoredLink::Ends ends) {
        const LinkTable* const table = LinksOf(scene, type);
        return table != nullptr && scene.GetRegistry().IsAlive(ends.source) && scene.GetRegistry().IsAlive(ends.target)
                   ? table->Find(ends.source.GetIndex(), ends.target.GetIndex())
                   : Absent;
    }

    static void Make(Scene& scene, const StoredLink& link) {
        const TypeDescription& type = *link.data.type;
        MakeLink(scene, type, {link.ends.source, link.ends.target, true}, link.data.copy.get(),
                 [&](void* object) { link.data.Complete(scene, object); });
        if (const std::uint32_t made = NumberOf(scene, type, link.ends); made != Absent) {
            LinksOf(scene, type)
                ->Backdate(made, link.serial,
                           {NumberOf(scene, type, link.later[0]), NumberOf(scene, type, link.later[1]),
                            NumberOf(scene, type, link.later[2])});
        }
    }

    std::vector<const StoredLink*> links_;
};

} // namespace troupe::detail
