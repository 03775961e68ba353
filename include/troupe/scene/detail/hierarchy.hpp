#pragma once

#include "../../ecs/detail/index.hpp"
#include "entity_data.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Parents and children, by entity index. Nothing here recurses, so depth is no limit.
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

    [[nodiscard]] bool IsWithin(std::uint32_t index, std::uint32_t root) const noexcept {
        // Most roots asked about are leaves, and skipping the climb for them keeps building a long chain linear.
        while (FirstChild(root) != Absent && index != root && index != Absent) {
            index = Parent(index);
        }
        return index == root;
    }

    /// Makes it the last child. `parent` may be `Absent`.
    void SetParent(std::uint32_t child, std::uint32_t parent) {
        Node& node = nodes_.Write(child);
        Node* const above = parent != Absent ? &nodes_.Write(parent) : nullptr;
        if (node.parent != Absent) {
            Node& old = nodes_.Write(node.parent);
            (node.previous != Absent ? nodes_.Write(node.previous).next : old.first) = node.next;
            (node.next != Absent ? nodes_.Write(node.next).previous : old.last) = node.previous;
        }
        children_ += parent != Absent ? 1U : 0U;
        children_ -= node.parent != Absent ? 1U : 0U;
        node.parent = parent;
        node.next = node.previous = Absent;
        if (above != nullptr) {
            node.previous = above->last;
            (above->last != Absent ? nodes_.Write(above->last).next : above->first) = child;
            above->last = child;
        }
    }

    void Erase(std::uint32_t index) {
        // A child is left only if it is dying too, and one of its hooks destroyed this parent.
        while (FirstChild(index) != Absent) {
            SetParent(FirstChild(index), Absent);
        }
        if (Parent(index) != Absent || IsSwitchedOff(index)) {
            SetParent(index, Absent);
            SetSwitchedOff(index, false);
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

    EntityData<Node> nodes_;
    std::size_t children_ = 0;
};

} // namespace troupe::detail
