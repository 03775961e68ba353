#pragma once

// Replaces the global allocator with one that counts. Include it in one source file of a program.

#include "heap_counts.hpp"

#include <troupe/core/config.hpp>

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

namespace heap {

struct Header {
    void* block;
    std::size_t size;
};

inline void* Allocate(std::size_t size, std::size_t alignment) {
    void* const block = std::malloc(sizeof(Header) + alignment + size);
    if (block == nullptr) {
        std::abort();
    }
    std::byte* const start = static_cast<std::byte*>(block) + sizeof(Header);
    std::byte* const memory = start + (0 - reinterpret_cast<std::size_t>(start)) % alignment;
    const Header header{block, size};
    std::memcpy(memory - sizeof(Header), &header, sizeof(Header));
    ++allocations;
    bytesHeld += size;
    mostBytesHeld = bytesHeld > mostBytesHeld ? bytesHeld : mostBytesHeld;
    return memory;
}

TROUPE_DETAIL_NOINLINE inline void Free(void* memory) noexcept {
    if (memory != nullptr) {
        Header header{};
        std::memcpy(&header, static_cast<std::byte*>(memory) - sizeof(Header), sizeof(Header));
        bytesHeld -= header.size;
        std::free(header.block);
    }
}

} // namespace heap

// The array and nothrow forms call these.
// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline
void* operator new(std::size_t size) {
    return heap::Allocate(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return heap::Allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept {
    heap::Free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    heap::Free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    heap::Free(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    heap::Free(memory);
}
// NOLINTEND(misc-definitions-in-headers)
