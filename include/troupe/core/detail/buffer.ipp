#pragma once

#include "buffer.hpp"

#include <cstring>

namespace troupe::detail {

TROUPE_DETAIL_ONCE void* TryRegrow(const Heap& heap, void* data, std::size_t size, std::size_t& capacity,
                                   std::size_t needed, std::size_t elementSize, std::size_t alignment) noexcept {
    const std::size_t wanted = Greater<std::size_t>(needed, capacity == 0 ? 8 : capacity * 2);
    void* const block =
        wanted <= ~std::size_t{0} / elementSize ? heap.TryAllocate(wanted * elementSize, alignment) : nullptr;
    if (block != nullptr) {
        if (size != 0) {
            std::memcpy(block, data, size * elementSize);
        }
        heap.Free(data, capacity * elementSize, alignment);
        capacity = wanted;
    }
    return block;
}

} // namespace troupe::detail
