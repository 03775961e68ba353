#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "../../ecs/detail/index.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// For each entity, the numbers of the lists that hold it.
class HolderIndex : Pinned {
public:
    explicit HolderIndex(const Heap& heap) noexcept : latest_(heap), nodes_(heap) {}

    /// No other entity may be alive in its slot. It forgets those that had the slot before, and the latest lists for
    /// which `isGone` holds.
    template <class IsGone>
    void Add(EntityId member, std::uint32_t list, const IsGone& isGone) {
        latest_.Extend(std::size_t{member.GetIndex()} + 1, Absent);
        std::uint32_t earlier = First(member);
        while (earlier != Absent && isGone(nodes_[earlier].list)) {
            earlier = nodes_[earlier].earlier;
        }
        nodes_.Push({member, list, earlier});
        latest_[member.GetIndex()] = static_cast<std::uint32_t>(nodes_.Size() - 1);
    }

    template <class Visit>
    void ForEach(EntityId member, const Visit& visit) const {
        for (std::uint32_t node = First(member); node != Absent; node = nodes_[node].earlier) {
            visit(nodes_[node].list);
        }
    }

    void Clear() noexcept {
        latest_.Truncate(0);
        nodes_.Truncate(0);
    }

private:
    struct Node {
        EntityId member;
        std::uint32_t list;
        std::uint32_t earlier;
    };

    [[nodiscard]] std::uint32_t First(EntityId member) const noexcept {
        const std::uint32_t node = member.GetIndex() < latest_.Size() ? latest_[member.GetIndex()] : Absent;
        return node != Absent && nodes_[node].member == member ? node : Absent;
    }

    Buffer<std::uint32_t> latest_; ///< By entity index.
    Buffer<Node> nodes_;
};

} // namespace troupe::detail
