#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../scene.hpp"
#include "described_links.hpp"
#include "link_record.hpp"
#include "part_index.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

/// The links from some entities, for saving or copying.
struct GatheredLinks {
    /// The entities must be alive. A link's `object` lasts for as long as the scene's gate is held.
    GatheredLinks(const Scene& scene, const PartIndex& index, std::span<const EntityId> sources) {
        const LinkSet* const set = LinksOf(scene);
        for (std::size_t i = 0; set != nullptr && i < set->Tables().Size(); ++i) {
            if (const LinkTable* const table = set->Tables()[i];
                table != nullptr && table->Count() != 0 && !index.IsIgnored(*table->type.data->info)) {
                Add(*table, index, WorldOf(scene.GetRegistry()).entities, sources);
            }
        }
        for (const EntityId source : sources) {
            if (const auto* const kept = scene.GetRegistry().TryGet<const KeptLinks>(source)) {
                for (const LinkRecord& link : kept->links) {
                    links.push_back({link.source, link.target, link.part, link.rank});
                }
            }
        }
    }

    /// Those of described kinds, with an `object` and no value. Then those that were kept, whose targets may be dead.
    std::vector<LinkRecord> links;
    Buffer<const TypeInfo*> undescribed{globalHeap}; ///< The other kinds that there are, unless they are ignored.

private:
    void Add(const LinkTable& table, const PartIndex& index, const EntityTable& entities,
             std::span<const EntityId> sources) {
        const TypeDescription* const type = index.types.Find(*table.type.data->info);
        for (const EntityId source : sources) {
            for (std::uint32_t link = table.First(LinkTable::From, source.GetIndex()); link != Absent;
                 link = table.Next(LinkTable::From, link)) {
                if (type == nullptr || type->role != TypeDescription::Role::Link) {
                    return undescribed.Push(table.type.data->info);
                }
                links.push_back({source, entities.IdAt(table.Target(link)), PartOf(*type), table.Serial(link),
                                 table.Data().Address(link)});
            }
        }
    }
};

} // namespace troupe::detail
