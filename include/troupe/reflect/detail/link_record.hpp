#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/entity_id.hpp"
#include "part.hpp"

#include <cstdint>
#include <cstdlib>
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

/// By the name of their kind, then by rank, and then as they are listed. `std::qsort` spares every file that saves the
/// time to compile another `std::sort`.
inline Buffer<LinkRecord*> InOrder(std::vector<LinkRecord>& links) {
    Buffer<LinkRecord*> sorted(globalHeap);
    for (LinkRecord& link : links) {
        sorted.Push(&link);
    }
    if (!sorted.Empty()) {
        std::qsort(static_cast<void*>(&sorted[0]), sorted.Size(), sizeof(void*), [](const void* x, const void* y) {
            const LinkRecord* const a = *static_cast<LinkRecord* const*>(x);
            const LinkRecord* const b = *static_cast<LinkRecord* const*>(y);
            if (const int byName = a->part.name.compare(b->part.name); byName != 0 || a == b) {
                return byName;
            }
            return (a->rank != b->rank ? a->rank < b->rank : a < b) ? -1 : 1;
        });
    }
    return sorted;
}

} // namespace troupe::detail
