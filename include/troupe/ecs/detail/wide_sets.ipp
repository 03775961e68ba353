#pragma once

#include "wide_sets.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void WideSets::Destroy(std::uint32_t set) noexcept {
    std::uint32_t last = set;
    while (nodes_[last].next != Absent) {
        last = nodes_[last].next;
    }
    nodes_[last].next = firstFree_;
    firstFree_ = set;
}

TROUPE_DETAIL_ONCE void WideSets::Insert(std::uint32_t set, std::uint32_t pool) {
    NodeFor(set, pool).bits |= std::uint64_t{1} << (pool % 64);
}

TROUPE_DETAIL_ONCE void WideSets::Erase(std::uint32_t set, std::uint32_t pool) {
    NodeFor(set, pool).bits &= ~(std::uint64_t{1} << (pool % 64));
}

TROUPE_DETAIL_ONCE std::uint32_t WideSets::NewNode(Node node) {
    if (firstFree_ == Absent) {
        RequireWithinLimit(nodes_.Size() + 1);
        nodes_.Push(node);
        return static_cast<std::uint32_t>(nodes_.Size() - 1);
    }
    const std::uint32_t at = firstFree_;
    firstFree_ = nodes_[at].next;
    nodes_[at] = node;
    return at;
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE WideSets::Node& WideSets::NodeFor(std::uint32_t at, std::uint32_t pool) {
    const std::uint32_t firstPool = pool - pool % 64;
    while (nodes_[at].firstPool != firstPool) {
        const std::uint32_t next = nodes_[at].next;
        if (next == Absent || nodes_[next].firstPool > firstPool) {
            const std::uint32_t added = NewNode({0, firstPool, next});
            nodes_[at].next = added;
        }
        at = nodes_[at].next;
    }
    return nodes_[at];
}

} // namespace troupe::detail
