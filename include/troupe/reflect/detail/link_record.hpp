#pragma once

#include "../../core/detail/lists.hpp"
#include "../../core/entity_id.hpp"
#include "part.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe::detail {

/// One link, as data. With no type in its part, this build does not know its kind.
struct LinkRecord {
    EntityId source;
    EntityId target;
    Part part;
    std::uint64_t rank = 0;       ///< Orders the links of one kind.
    const void* object = nullptr; ///< Its data, if it stands for a link that is in a scene.
};

/// On the source of links whose kind this build does not know, or knows only some fields of, as they were loaded.
struct KeptLinks {
    std::vector<LinkRecord> links;
};

/// Their places in the list: by the name of their kind, then by rank, and then as they are listed.
inline Buffer<std::uint32_t> InOrder(const std::vector<LinkRecord>& links) {
    return SortedPlaces(links.size(), [&links](std::size_t a, std::size_t b) {
        const int byName = links[a].part.name.compare(links[b].part.name);
        return byName != 0 ? byName < 0 : links[a].rank < links[b].rank;
    });
}

} // namespace troupe::detail
