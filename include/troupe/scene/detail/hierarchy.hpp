#pragma once

#include "../../ecs/detail/change_log.hpp"
#include "../../ecs/detail/index.hpp"
#include "entity_data.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Parents and children, by entity index. Nothing here recurses, so depth is no limit.
/// Invariant: there is no cycle, and an entity is in its parent's list of children and in no other.
class Hierarchy {
public:
    explicit Hierarchy(const Heap& heap) noexcept : nodes_(heap), log_(heap) {}

    /// How many entities have a parent.
    [[nodiscard]] std::size_t Children() const noexcept { return children_; }

    /// How often an entity has been given another parent, or none.
    [[nodiscard]] std::uint64_t Moves() const noexcept { return moves_; }

    /// How often siblings, or roots, have changed their order.
    [[nodiscard]] std::uint64_t Reorders() const noexcept { return reorders_; }
    void NoteReorder() noexcept { ++reorders_; }

    /// The latest entities to have been moved, or to have lost their parent by dying.
    [[nodiscard]] ChangeLog& Log() noexcept { return log_; }

    [[nodiscard]] std::uint32_t Parent(std::uint32_t index) const noexcept { return nodes_[index].parent; }
    [[nodiscard]] std::uint32_t FirstChild(std::uint32_t index) const noexcept { return nodes_[index].first; }
    [[nodiscard]] std::uint32_t NextSibling(std::uint32_t index) const noexcept { return nodes_[index].next; }

    [[nodiscard]] std::size_t ChildCount(std::uint32_t index) const noexcept { return nodes_[index].children; }

    /// It counts from both ends, so it costs the distance to the nearer.
    [[nodiscard]] std::size_t SiblingIndex(std::uint32_t index) const noexcept {
        std::size_t steps = 0;
        std::uint32_t before = nodes_[index].previous;
        for (std::uint32_t after = NextSibling(index); before != Absent && after != Absent; ++steps) {
            before = nodes_[before].previous;
            after = NextSibling(after);
        }
        return before == Absent ? steps : ChildCount(Parent(index)) - 1 - steps;
    }

    /// The entity's own switch, whatever its ancestors' say.
    [[nodiscard]] bool IsSwitchedOff(std::uint32_t index) const noexcept { return nodes_[index].off != 0; }
    void SetSwitchedOff(std::uint32_t index, bool off) { nodes_.Write(index).off = off ? 1 : 0; }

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
        if (parent != Absent) {
            (void)nodes_.Write(child);
            (void)nodes_.Write(parent);
        }
        Unlink(child);
        if (parent != Absent) {
            Insert(child, parent, Absent);
        }
        ++moves_;
        log_.Write(child, 0);
    }

    /// An index past the last means the last. It costs the distance from the nearer end.
    void SetSiblingIndex(std::uint32_t child, std::size_t index) noexcept {
        if (const std::uint32_t parent = Parent(child); parent != Absent) {
            Unlink(child);
            const std::size_t others = ChildCount(parent);
            std::uint32_t next = Absent;
            if (index < others / 2) {
                for (next = FirstChild(parent); index != 0; --index) {
                    next = NextSibling(next);
                }
            } else {
                for (; index < others; ++index) {
                    next = next != Absent ? nodes_[next].previous : nodes_[parent].last;
                }
            }
            Insert(child, parent, next);
            NoteReorder();
        }
    }

    /// Moves a child before another of its parent's, or last if `next` is `Absent`.
    void PlaceBefore(std::uint32_t child, std::uint32_t next) noexcept {
        const std::uint32_t parent = Parent(child);
        Unlink(child);
        Insert(child, parent, next);
        NoteReorder();
    }

    void Erase(std::uint32_t index) noexcept {
        // A child is left only if it is dying too, and one of its hooks destroyed this parent.
        while (FirstChild(index) != Absent) {
            log_.Write(FirstChild(index), 0);
            Unlink(FirstChild(index));
        }
        if (Parent(index) != Absent) {
            log_.Write(index, 0);
            Unlink(index);
        }
        if (IsSwitchedOff(index)) {
            nodes_.Rewrite(index).off = 0;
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
    void ReleaseMemory(std::uint32_t slotCount) noexcept {
        nodes_.ReleaseFrom(slotCount);
        log_.ReleaseMemory();
    }

    /// Makes every entity a root that is switched on.
    void Clear() noexcept {
        nodes_.Blank();
        children_ = 0;
        TouchAll();
    }

    template <class Tape>
    void Transfer(Tape& tape) {
        nodes_.Transfer(tape);
        tape(children_);
        tape.IsRestoring() ? TouchAll() : void();
    }

private:
    struct Node {
        std::uint32_t parent = Absent;
        std::uint32_t first = Absent;
        std::uint32_t last = Absent;
        std::uint32_t previous = Absent;
        std::uint32_t next = Absent;
        std::uint32_t children : IndexBits = 0;
        std::uint32_t off : 1 = 0;
    };

    void TouchAll() noexcept {
        ++moves_;
        log_.WriteAll();
    }

    /// Puts a root before one of a parent's children, or last if `next` is `Absent`.
    void Insert(std::uint32_t child, std::uint32_t parent, std::uint32_t next) noexcept {
        Node& node = nodes_.Rewrite(child);
        Node& above = nodes_.Rewrite(parent);
        node.next = next;
        node.previous = Exchange(next != Absent ? nodes_.Rewrite(next).previous : above.last, child);
        (node.previous != Absent ? nodes_.Rewrite(node.previous).next : above.first) = child;
        node.parent = parent;
        ++above.children;
        ++children_;
    }

    /// Makes it a root.
    void Unlink(std::uint32_t child) noexcept {
        if (Parent(child) != Absent) {
            Node& node = nodes_.Rewrite(child);
            Node& above = nodes_.Rewrite(node.parent);
            (node.previous != Absent ? nodes_.Rewrite(node.previous).next : above.first) = node.next;
            (node.next != Absent ? nodes_.Rewrite(node.next).previous : above.last) = node.previous;
            node.parent = node.previous = node.next = Absent;
            --above.children;
            --children_;
        }
    }

    EntityData<Node> nodes_;
    std::size_t children_ = 0;
    std::uint64_t moves_ = 0;
    std::uint64_t reorders_ = 0;
    ChangeLog log_;
};

} // namespace troupe::detail
