#pragma once

#include "heap.hpp"

#include <cstddef>
#include <unordered_map>
#include <utility>
#include <vector>

// Standard containers in a scene's memory, for what a Buffer cannot hold.
namespace troupe::detail {

/// Lets a standard container use a `Heap`, which must outlive it.
template <class T>
class HeapAllocator {
public:
    using value_type = T;

    HeapAllocator(const Heap& from) noexcept : heap(&from) {}
    template <class U>
    HeapAllocator(const HeapAllocator<U>& other) noexcept : heap(other.heap) {}

    // NOLINTBEGIN(bugprone-sizeof-expression,readability-identifier-naming): T may be a pointer; the standard's names
    [[nodiscard]] T* allocate(std::size_t count) const {
        return static_cast<T*>(heap->Allocate(count * sizeof(T), alignof(T)));
    }
    void deallocate(T* block, std::size_t count) const noexcept {
        heap->Free(static_cast<void*>(block), count * sizeof(T), alignof(T));
    }
    // NOLINTEND(bugprone-sizeof-expression,readability-identifier-naming)

    friend bool operator==(const HeapAllocator&, const HeapAllocator&) noexcept = default;

    const Heap* heap;
};

template <class T>
using HeapVector = std::vector<T, HeapAllocator<T>>;

template <class Key, class Value, class Hash = std::hash<Key>, class Equal = std::equal_to<Key>>
using HeapMap = std::unordered_map<Key, Value, Hash, Equal, HeapAllocator<std::pair<const Key, Value>>>;

/// Gives back the buckets of a map that was once far larger.
template <class Map>
void ShrinkIfSparse(Map& map) noexcept {
    if (map.bucket_count() > 1024 && map.size() < map.bucket_count() / 16) {
        (void)Attempt([&map] { map.rehash(0); });
    }
}

} // namespace troupe::detail
