#pragma once

#include "free_list.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void FreeList::Replace(const Pages& pages, std::uint32_t filled, std::uint32_t position) noexcept {
    if (filled == first_) {
        first_ = position;
    } else {
        *pages.Owners(previous_[filled]) = Owner::Tombstone(position);
        previous_[position] = previous_[filled];
    }
    if (const std::uint32_t next = pages.Owners(position)->Link(); !previous_.Empty() && next != NoLink) {
        previous_[next] = position;
    }
}

TROUPE_DETAIL_ONCE void FreeList::AddBackLinks(const Pages& pages) {
    previous_.Empty() ? LinkBack(pages) : void();
}

TROUPE_DETAIL_ONCE void FreeList::LinkBack(const Pages& pages) {
    previous_.Extend(pages.Capacity(), NoLink);
    for (std::uint32_t at = First(), before = NoLink; at != NoLink; at = pages.Owners(at)->Link()) {
        previous_[at] = Exchange(before, at);
    }
}

TROUPE_DETAIL_ONCE void FreeList::Expect(std::size_t capacity) {
    previous_.Extend(previous_.Empty() ? 0 : capacity, NoLink);
}

TROUPE_DETAIL_ONCE void FreeList::Validate(const Pages& pages, std::size_t extent) const {
    Ensure(previous_.Empty() || previous_.Size() >= pages.Capacity(), "back links cover the pool");
    std::size_t length = 0;
    for (std::uint32_t at = First(), before = NoLink; at != NoLink; at = pages.Owners(at)->Link()) {
        Ensure(++length <= size_ && at < extent && pages.Owners(at)->IsTombstone(), "a free list has tombstones");
        Ensure(previous_.Empty() || before == NoLink || previous_[at] == before, "a back link is right");
        before = at;
    }
    Ensure(length == size_, "a free list knows its length");
}

} // namespace troupe::detail
