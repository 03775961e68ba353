#pragma once

#include "heap.hpp"

namespace troupe::detail {

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void* Heap::TryAllocate(std::size_t size,
                                                                  std::size_t alignment) const noexcept {
#if TROUPE_DETAIL_EXCEPTIONS
    try {
        return allocate_(self_, size, alignment);
    } catch (...) {
        return nullptr;
    }
#else
    return allocate_(self_, size, alignment);
#endif
}

TROUPE_DETAIL_ONCE void* Heap::Allocate(std::size_t size, std::size_t alignment) const {
    void* const block = TryAllocate(size, alignment);
    if (block == nullptr) {
        ReportExhausted();
    }
    return block;
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void Heap::ReportExhausted() {
#if TROUPE_DETAIL_EXCEPTIONS
    throw OutOfMemory();
#else
    Misuse({"out of memory."});
#endif
}

TROUPE_DETAIL_ONCE void* Heap::GlobalAllocate(void* /*self*/, std::size_t size, std::size_t alignment) {
    return alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__ ? ::operator new(size, std::align_val_t{alignment})
                                                        : ::operator new(size);
}

TROUPE_DETAIL_ONCE void Heap::GlobalFree(void* /*self*/, void* block, std::size_t /*size*/,
                                         std::size_t alignment) noexcept {
    if (alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__) { // in a `?:`, clang 14 would make both calls
        ::operator delete(block, std::align_val_t{alignment});
    } else {
        ::operator delete(block);
    }
}

} // namespace troupe::detail
