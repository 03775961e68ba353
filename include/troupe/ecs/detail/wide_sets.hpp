#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "index.hpp"

#include <bit>
#include <cstdint>

namespace troupe::detail {

/// The sets of pools that do not fit in an entity's own word. A set is a chain of nodes in rising order, with one for
/// the first 64 pools and one for each later 64 that it uses. Taking a pool out of a set needs no memory.
class WideSets {
public:
    explicit WideSets(const Heap& heap) noexcept : nodes_(heap) {}

    /// Returns a new set, which starts with these of the first pools.
    std::uint32_t Create(std::uint32_t bits) { return NewNode({bits, 0, Absent}); }

    void Destroy(std::uint32_t set) noexcept;

    void Insert(std::uint32_t set, std::uint32_t pool);
    void Erase(std::uint32_t set, std::uint32_t pool);

    /// Visits a set in rising order, or `bits` if `set` is `Absent`. `visit` may change the set, but not destroy it.
    template <class Visit>
    TROUPE_DETAIL_INLINE void ForEach(std::uint32_t bits, std::uint32_t set, Visit& visit) const {
        for (Node node = set != Absent ? nodes_[set] : Node{bits, 0, Absent};; node = nodes_[node.next]) {
            for (std::uint64_t left = node.bits; left != 0; left &= left - 1) {
                visit(node.firstPool + static_cast<std::uint32_t>(std::countr_zero(left)));
            }
            if (node.next == Absent) {
                return;
            }
        }
    }

    /// Ends every set, and gives back the memory.
    void Clear() noexcept {
        nodes_.Free();
        firstFree_ = Absent;
    }

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(nodes_, firstFree_);
    }

private:
    struct Node {
        std::uint64_t bits;
        std::uint32_t firstPool;
        std::uint32_t next;
    };

    std::uint32_t NewNode(Node node);

    Node& NodeFor(std::uint32_t at, std::uint32_t pool);

    Buffer<Node> nodes_;
    std::uint32_t firstFree_ = Absent;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "wide_sets.ipp"
#endif
