#pragma once

#include "pages.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE Pages::Pages(const ComponentType& type, const Heap& heap) noexcept
    : table_(heap), owners_(heap), shift_(PageShiftFor(type.size)), mask_((1U << shift_) - 1), size_(type.size),
      alignment_(Greater<std::size_t>(type.alignment, 64)) {}

TROUPE_DETAIL_ONCE std::size_t Pages::CapacityFor(std::size_t wanted) const noexcept {
    std::size_t pages = table_.Size();
    while (pages << shift_ < wanted) {
        pages += PagesInSlabOf(pages);
    }
    return pages << shift_;
}

TROUPE_DETAIL_ONCE void Pages::GrowTo(std::size_t capacity) {
    capacity_ = table_.Size() << shift_;
    while (capacity_ < capacity) {
        AddSlab(PagesInSlabOf(table_.Size()));
    }
}

TROUPE_DETAIL_ONCE void Pages::ShrinkTo(std::size_t capacity) noexcept {
    while (!table_.Empty()) {
        const std::size_t first = table_.Size() - PagesInSlabOf(table_.Size() - 1);
        if (first << shift_ < capacity) {
            return;
        }
        table_.GetHeap().Free(owners_[first], SlabSize((table_.Size() - first) << shift_), alignment_);
        table_.Truncate(first);
        owners_.Truncate(first);
        capacity_ = Lesser(capacity_, first << shift_);
    }
}

TROUPE_DETAIL_ONCE std::size_t Pages::PrefixSize(std::size_t positions) const noexcept {
    return (positions * sizeof(Owner) + sizeof(void*) + alignment_ - 1) & ~(alignment_ - 1);
}

TROUPE_DETAIL_ONCE std::size_t Pages::SlabSize(std::size_t positions) const noexcept {
    return PrefixSize(positions) + positions * size_;
}

TROUPE_DETAIL_ONCE void Pages::AddSlab(std::size_t pages) {
    table_.MakeRoom(pages);
    owners_.MakeRoom(pages);
    const std::size_t positions = pages << shift_;
    void* const slab = table_.GetHeap().Allocate(SlabSize(positions), alignment_);
    std::byte* const components = static_cast<std::byte*>(slab) + PrefixSize(positions);
    ::new (static_cast<void*>(components - sizeof(void*))) void*(context_);
    for (std::size_t page = 0; page < pages; ++page) {
        owners_.Push(static_cast<Owner*>(slab) + (page << shift_));
        table_.Push(components + (page << shift_) * size_);
    }
    capacity_ += positions;
}

} // namespace troupe::detail
