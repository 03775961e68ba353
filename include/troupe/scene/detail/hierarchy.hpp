#pragma once

#include "../../ecs/detail/index.hpp"
#include "entity_data.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Parents and children, by entity index. Nothing here recurses, so depth is no limit.
/// Invariant: there is no cycle, and an entity is in its parent's list of children and in no other.
class Hierarchy {
public:
    explicit Hierarchy(const Heap& heap) noexcept : nodes_(heap) {}

    /// How many entities have a parent.
    [[nodiscard]] std::size_t Children() const noexcept { return children_; }

    [[nodiscard]] std::uint32_t Parent(std::uint32_t index) const noexcept { return nodes_[index].parent; }
    [[nodiscard]] std::uint32_t FirstChild(std::uint32_t index) const noexcept { return nodes_[index].first; }
    [[nodiscard]] std::uint32_t NextSibling(std::uint32_t index) const noexcept { return nodes_[index].next; }

    /// The entity's own switch, whatever its ancestors' say.
    [[nodiscard]] bool IsSwitchedOff(std::uint32_t index) const noexcept { return nodes_[index].off; }
    void SetSwitchedOff(std::uint32_t index, bool off) { nodes_.Write(index).off = off; }

    /// It costs the depth of `index` or the size of the subtree, whichever is less, and adds that to `steps`.
    [[nodiscard]] bool IsWithin(std::uint32_t index, std::uint32_t root, std::uint64_t& steps) const noexcept {
        // A subtree is no deeper than a tour of it is long, so the climb can end when the tour does.
        bool descending = true;
        for (std::uint32_t tour = FirstChild(root); tour != Absent && tour != root && index != root && index != Absent;
             ++steps) {
            index = Parent(index);
            const std::uint32_t down = descending ? FirstChild(tour) : Absent;
            const std::uint32_t onward = down != Absent ? down : NextSibling(tour);
            descending = onward != Absent;
            tour = descending ? onward : Parent(tour);
        }
        return index == root;
    }

    /// Makes it the last child. `parent` may be `Absent`.
    void SetParent(std::uint32_t child, std::uint32_t parent) {
        Node& node = nodes_.Write(child);
        Node* const above = parent != Absent ? &nodes_.Write(parent) : nullptr;
        Unlink(node);
        if (above != nullptr) {
            node.parent = parent;
            node.previous = above->last;
            (above->last != Absent ? nodes_.Rewrite(above->last).next : above->first) = child;
            above->last = child;
            ++children_;
        }
    }

    void Erase(std::uint32_t index) noexcept {
        // A child is left only if it is dying too, and one of its hooks destroyed this parent.
        while (FirstChild(index) != Absent) {
            Unlink(nodes_.Rewrite(FirstChild(index)));
        }
        if (Parent(index) != Absent || IsSwitchedOff(index)) {
            Unlink(nodes_.Rewrite(index));
            nodes_.Rewrite(index).off = false;
        }
    }

    /// Depth first. `enter(index)` says whether to go in; `leave(index)` follows its children if so.
    template <class Enter, class Leave>
    void Walk(std::uint32_t root, Enter enter, Leave leave) const {
        for (std::uint32_t at = root;;) {
            if (enter(at)) {
                if (FirstChild(at) != Absent) {
                    at = FirstChild(at);
                    continue;
                }
                leave(at);
            }
            while (at != root && NextSibling(at) == Absent) {
                at = Parent(at);
                leave(at);
            }
            if (at == root) {
                return;
            }
            at = NextSibling(at);
        }
    }

    /// No entity may have an index from `slotCount` on.
    void ReleaseMemory(std::uint32_t slotCount) noexcept { nodes_.ReleaseFrom(slotCount); }

private:
    struct Node {
        std::uint32_t parent = Absent;
        std::uint32_t first = Absent;
        std::uint32_t last = Absent;
        std::uint32_t previous = Absent;
        std::uint32_t next = Absent;
        bool off = false;
    };

    /// Makes it a root.
    void Unlink(Node& node) noexcept {
        if (node.parent != Absent) {
            Node& above = nodes_.Rewrite(node.parent);
            (node.previous != Absent ? nodes_.Rewrite(node.previous).next : above.first) = node.next;
            (node.next != Absent ? nodes_.Rewrite(node.next).previous : above.last) = node.previous;
            node.parent = node.previous = node.next = Absent;
            --children_;
        }
    }

    EntityData<Node> nodes_;
    std::size_t children_ = 0;
};

} // namespace troupe::detail
