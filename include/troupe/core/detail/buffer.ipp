#pragma once

#include "buffer.hpp"

#include <cstring>

namespace troupe::detail {

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void*
BufferBase::TryGrow(void* data, std::size_t count, std::size_t elementSize, std::size_t alignment) noexcept {
    const std::size_t wanted = Greater<std::size_t>(size_ + count, capacity_ == 0 ? 8 : capacity_ * 2);
    void* const block =
        wanted <= ~std::size_t{0} / elementSize ? heap_->TryAllocate(wanted * elementSize, alignment) : nullptr;
    if (block == nullptr) {
        return data;
    }
    if (size_ != 0) {
        std::memcpy(block, data, size_ * elementSize);
    }
    heap_->Free(data, capacity_ * elementSize, alignment);
    capacity_ = wanted;
    return block;
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void* BufferBase::Grow(void* data, std::size_t count, std::size_t elementSize,
                                                                 std::size_t alignment) {
    void* const block = TryGrow(data, count, elementSize, alignment);
    if (block == data) {
        Heap::ReportExhausted();
    }
    return block;
}

} // namespace troupe::detail
