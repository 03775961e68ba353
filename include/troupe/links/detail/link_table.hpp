#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/change_clock.hpp"
#include "../../ecs/detail/index.hpp"
#include "../../ecs/detail/pages.hpp"
#include "../../scene/detail/entity_data.hpp"
#include "link_type.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The links of one kind, between entities that it knows by index. A link has a number, and its data never moves.
///
/// Invariants: a link is in three lists, each in the order of making: its source's, its target's, and that of all. One
/// that is removed under the gate keeps its data, its number and its way onward until the gate opens, so a loop can
/// go on from it. Removing needs no memory.
class LinkTable : Deferred, Pinned {
public:
    /// Which of an entity's two lists: the links of which it is the source, or those of which it is the target.
    enum Side : std::uint8_t { From, To };

    /// The list of all links, numbered after the two sides.
    static constexpr std::size_t All = 2;

    LinkTable(const LinkType& linkType, std::uint32_t tableNumber, Gate& gate, const Heap& heap) noexcept;

    // Reading

    [[nodiscard]] std::size_t Count() const noexcept { return count_; }

    /// `Absent` if there is none.
    [[nodiscard]] TROUPE_DETAIL_HOT std::uint32_t First(Side side, std::uint32_t index) const noexcept {
        return lists_[index].of[side].first;
    }
    [[nodiscard]] TROUPE_DETAIL_HOT std::uint32_t Next(Side side, std::uint32_t link) const noexcept {
        return strands_[side][link].next;
    }

    /// The next in any of a link's three lists.
    [[nodiscard]] std::uint32_t NextIn(std::size_t which, std::uint32_t link) const noexcept {
        return which == All ? order_[link].next : strands_[which][link].next;
    }

    [[nodiscard]] TROUPE_DETAIL_HOT std::uint32_t Source(std::uint32_t link) const noexcept {
        return strands_[To][link].other;
    }
    [[nodiscard]] TROUPE_DETAIL_HOT std::uint32_t Target(std::uint32_t link) const noexcept {
        return strands_[From][link].other;
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE const Pages& Data() const noexcept { return data_; }

    /// Rises in the order in which links were made. It is zero for one that has been removed.
    [[nodiscard]] std::uint64_t Serial(std::uint32_t link) const noexcept { return order_[link].serial; }

    /// Whether any number, however old, is that of a link.
    [[nodiscard]] bool Has(std::uint32_t link) const noexcept { return link < order_.Size() && Serial(link) != 0; }

    /// The link between these, or `Absent`. It costs the length of the shorter of their two lists, and adds that to
    /// any `steps`.
    [[nodiscard]] TROUPE_DETAIL_HOT std::uint32_t Find(std::uint32_t source, std::uint32_t target,
                                                       std::uint64_t* steps = nullptr) const noexcept {
        std::uint32_t from = First(From, source);
        for (std::uint32_t to = First(To, target); from != Absent && to != Absent; to = Next(To, to)) {
            if (Target(from) == target) {
                return from;
            }
            if (Source(to) == source) {
                return to;
            }
            from = Next(From, from);
            if (steps != nullptr) {
                ++*steps;
            }
        }
        return Absent;
    }

    /// Calls `visit(link)` for each in one of an entity's lists that is there both now and at its turn.
    template <class Visit>
    TROUPE_DETAIL_INLINE void Each(Side side, std::uint32_t index, const Visit& visit) const {
        Walk(strands_[side], First(side, index), visit);
    }

    /// The same, for them all.
    template <class Visit>
    TROUPE_DETAIL_INLINE void Each(const Visit& visit) const {
        Walk(order_, all_.first, visit);
    }

    // Changing. It is for `LinkSet`, which keeps the rest of the scene in step.

    /// Takes a number that is in no list. The caller must `Join` it, `Retire` it, or with no data in it `Free` it.
    TROUPE_DETAIL_HOT std::uint32_t Claim(std::uint32_t source, std::uint32_t target) {
        (void)lists_.Write(source);
        (void)lists_.Write(target);
        if (firstFree_ == Absent) {
            Grow();
        }
        return Exchange(firstFree_, order_[firstFree_].previous[All]);
    }

    TROUPE_DETAIL_HOT void Join(std::uint32_t link, std::uint32_t source, std::uint32_t target) noexcept {
        strands_[From][link].other = target;
        strands_[To][link].other = source;
        order_[link].serial = static_cast<std::uint64_t>(changes_.Advance());
        Append(strands_[From], From, lists_.Rewrite(source).of[From], link);
        Append(strands_[To], To, lists_.Rewrite(target).of[To], link);
        Append(order_, All, all_, link);
        ++count_;
    }

    /// Gives a new link the serial, and so the places, of one that was removed. `later` may name, for each list, a link
    /// that followed it, from which the search is short.
    void Backdate(std::uint32_t link, std::uint64_t serial, const std::uint32_t (&later)[3]) noexcept {
        order_[link].serial = serial;
        MoveBack(strands_[From], From, lists_.Rewrite(Source(link)).of[From], link, later[From]);
        MoveBack(strands_[To], To, lists_.Rewrite(Target(link)).of[To], link, later[To]);
        MoveBack(order_, All, all_, link, later[All]);
    }

    /// Takes a link out of its lists. The caller must `Retire` it.
    TROUPE_DETAIL_HOT void Leave(std::uint32_t link) noexcept {
        Erase(strands_[From], From, lists_.Rewrite(Source(link)).of[From], link);
        Erase(strands_[To], To, lists_.Rewrite(Target(link)).of[To], link);
        Erase(order_, All, all_, link);
        order_[link].serial = 0;
        changes_.Advance();
        --count_;
    }

    /// Destroys the data and frees the number: when the gate opens, or now if nobody could tell.
    TROUPE_DETAIL_HOT void Retire(std::uint32_t link) {
        type.data->destroy == nullptr && !gate_.IsHeld() ? Free(link) : Queue(link);
    }

    TROUPE_DETAIL_HOT void Free(std::uint32_t link) noexcept {
        order_[link].previous[All] = Exchange(firstFree_, link);
    }

    /// No loop may be running, and no entity may have an index from `slotCount` on.
    void ReleaseMemory(std::uint32_t slotCount, bool keepData) noexcept;

    /// Drops every link, and destroys no data.
    void Forget() noexcept;

    /// The links, and with `withData` the bytes of their data.
    template <class Tape>
    void Transfer(Tape& tape, bool withData) {
        tape(strands_[From], strands_[To], order_, all_, firstFree_, count_);
        lists_.Transfer(tape);
        data_.GrowTo(order_.Size());
        data_.TransferData(tape, withData && !type.data->isTag ? order_.Size() : 0);
    }

    void Validate() const;

    LinkType type;        ///< As its first user describes it.
    std::uint32_t number; ///< Its place in the order in which the kinds were met.
    bool isMet = false;   ///< False if a snapshot or a saved game has gone back to before that.

private:
    struct List {
        std::uint32_t first = Absent;
        std::uint32_t last = Absent;
    };

    struct Lists {
        List of[2];
    };

    /// What a walk of an entity's list reads of a link. Each side has an array of its own, to spare the cache.
    struct Strand {
        std::uint32_t next;
        std::uint32_t other; ///< The entity at the far end.
    };

    /// The rest: its place among all links, and its ways back.
    struct Turn {
        std::uint32_t next;
        std::uint32_t previous[3]; ///< In each list. That of `All` also links the free numbers, and the retired ones.
        std::uint64_t serial;
    };

    template <class Node>
    TROUPE_DETAIL_HOT void Append(Buffer<Node>& nodes, std::size_t which, List& list, std::uint32_t link) noexcept {
        nodes[link].next = Absent;
        order_[link].previous[which] = list.last;
        (list.last != Absent ? nodes[list.last].next : list.first) = link;
        list.last = link;
    }

    template <class Node>
    TROUPE_DETAIL_HOT void Erase(Buffer<Node>& nodes, std::size_t which, List& list, std::uint32_t link) noexcept {
        const std::uint32_t next = nodes[link].next;
        const std::uint32_t previous = order_[link].previous[which];
        (previous != Absent ? nodes[previous].next : list.first) = next;
        (next != Absent ? order_[next].previous[which] : list.last) = previous;
    }

    template <class Node>
    void MoveBack(Buffer<Node>& nodes, std::size_t which, List& list, std::uint32_t link, std::uint32_t next) noexcept {
        Erase(nodes, which, list, link);
        next = next != Absent && Serial(next) > Serial(link) ? next : Absent;
        std::uint32_t previous = next != Absent ? order_[next].previous[which] : list.last;
        while (previous != Absent && Serial(previous) > Serial(link)) {
            next = Exchange(previous, order_[previous].previous[which]);
        }
        nodes[link].next = next;
        order_[link].previous[which] = previous;
        (previous != Absent ? nodes[previous].next : list.first) = link;
        (next != Absent ? order_[next].previous[which] : list.last) = link;
    }

    template <class Node, class Visit>
    TROUPE_DETAIL_INLINE void Walk(const Buffer<Node>& nodes, std::uint32_t link, const Visit& visit) const {
        const HoldUnlessFrozen hold(gate_);
        const Stamp began = changes_.now;
        for (; link != Absent; link = nodes[link].next) {
            if (TROUPE_DETAIL_RARELY(changes_.now != began)) {
                if (Serial(link) > static_cast<std::uint64_t>(began)) {
                    return;
                }
                if (Serial(link) == 0) {
                    continue;
                }
            }
            visit(link);
        }
    }

    /// Adds one free number.
    void Grow();

    void Queue(std::uint32_t link);

    /// Destructors run in the order of removal, and may remove more.
    static void Reclaim(Deferred& self) noexcept;

    Gate& gate_;
    Buffer<Strand> strands_[2];
    Buffer<Turn> order_;
    EntityData<Lists> lists_;
    Pages data_;
    ChangeClock changes_;
    List all_;
    List retired_;
    std::uint32_t firstFree_ = Absent;
    std::size_t count_ = 0;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "link_table.ipp"
#endif
