#pragma once

#include "link_table.hpp"

#include "../../core/detail/invariant.hpp"
#include "../../core/detail/report.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE LinkTable::LinkTable(const LinkType& linkType, std::uint32_t tableNumber, Gate& gate,
                                        const Heap& heap) noexcept
    : type(linkType), number(tableNumber), gate_(gate), strands_{Buffer<Strand>(heap), Buffer<Strand>(heap)},
      order_(heap), lists_(heap), data_(*linkType.data, heap) {}

TROUPE_DETAIL_ONCE void LinkTable::ReleaseMemory(std::uint32_t slotCount, bool keepData) noexcept {
    lists_.ReleaseFrom(count_ != 0 ? slotCount : 0);
    if (count_ == 0 && retired_.first == Absent) {
        strands_[From].Free();
        strands_[To].Free();
        order_.Free();
        keepData ? void() : data_.ShrinkTo(0);
        firstFree_ = Absent;
    }
}

TROUPE_DETAIL_ONCE void LinkTable::Forget() noexcept {
    strands_[From].Truncate();
    strands_[To].Truncate();
    order_.Truncate();
    lists_.Blank();
    all_ = {};
    firstFree_ = Absent;
    count_ = 0;
    isMet = false;
}

TROUPE_DETAIL_ONCE void LinkTable::Validate() const {
    std::size_t listed = 0;
    std::size_t inLists[2] = {};
    for (std::uint32_t link = all_.first; link != Absent; link = order_[link].next) {
        Ensure(++listed <= count_ && Serial(link) != 0, "only living links are listed");
        Ensure(order_[link].next == Absent || Serial(order_[link].next) > Serial(link), "links are in order");
        Ensure(Find(Source(link), Target(link)) == link, "two entities have one link of a kind");
        Ensure(!type.oneTarget || Next(From, link) == Absent, "a kind with one target has no second");
        for (const Side side : {From, To}) {
            const std::uint32_t owner = side == From ? Source(link) : Target(link);
            for (std::uint32_t at = First(side, owner) == link ? link : Absent; at != Absent; at = Next(side, at)) {
                const std::uint32_t next = Next(side, at);
                Ensure(++inLists[side] <= count_ && (side == From ? Source(at) : Target(at)) == owner &&
                           (next == Absent ? lists_[owner].of[side].last == at
                                           : order_[next].previous[side] == at && Serial(next) > Serial(at)),
                       "an entity's list has its own links, in order");
            }
        }
    }
    Ensure(listed == count_ && inLists[From] == count_ && inLists[To] == count_, "each link is in three lists");
    for (const std::uint32_t first : {firstFree_, retired_.first}) {
        for (std::uint32_t link = first; link != Absent && listed <= order_.Size(); link = order_[link].previous[All]) {
            ++listed;
        }
    }
    Ensure(listed == order_.Size(), "each link is living, retired or free");
}

TROUPE_DETAIL_ONCE void LinkTable::Grow() {
    const std::size_t link = order_.Size();
    if (link == IndexMask) {
        Misuse({"a scene holds at most 134,217,727 links of one kind."});
    }
    if (link == data_.Capacity()) {
        data_.GrowTo(link + 1);
    }
    strands_[From].Extend(link + 1, {});
    strands_[To].Extend(link + 1, {});
    order_.Push({});
    Free(static_cast<std::uint32_t>(link));
}

TROUPE_DETAIL_ONCE void LinkTable::Queue(std::uint32_t link) {
    const Hold hold(gate_);
    order_[link].previous[All] = Absent;
    (retired_.first != Absent ? order_[retired_.last].previous[All] : retired_.first) = link;
    retired_.last = link;
    if (Exchange(dispose, &Reclaim) == nullptr) {
        gate_.Dispose(*this);
    }
}

TROUPE_DETAIL_ONCE void LinkTable::Reclaim(Deferred& self) noexcept {
    auto& table = static_cast<LinkTable&>(self);
    while (table.retired_.first != Absent) {
        const std::uint32_t link = Exchange(table.retired_.first, table.order_[table.retired_.first].previous[All]);
        if (table.type.data->destroy != nullptr) {
            table.type.data->destroy(table.data_.Address(link));
        }
        table.Free(link);
    }
    table.dispose = nullptr;
}

} // namespace troupe::detail
