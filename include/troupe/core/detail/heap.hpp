#pragma once

#include "../config.hpp"
#include "../misuse.hpp"
#include "pinned.hpp"

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace troupe::detail {

/// A game's allocator. It is spelt as `std::pmr::memory_resource` is, so that any of those will do.
template <class Memory>
concept MemoryResource = requires(Memory& memory, void* block, std::size_t size) {
    block = memory.allocate(size, size);
    memory.deallocate(block, size, size);
};

/// A type of its own, so that work which can do without memory catches nothing that user code threw.
struct OutOfMemory : std::bad_alloc {
    [[nodiscard]] const char* what() const noexcept override { return "troupe: out of memory"; }
};

/// Runs work that can be left undone. False if memory ran out.
template <class Work>
bool Attempt(const Work& work) {
#if TROUPE_DETAIL_EXCEPTIONS
    try {
        work();
    } catch (const OutOfMemory&) {
        return false;
    }
#else
    work();
#endif
    return true;
}

/// Where memory comes from: a game's allocator, or `operator new`.
class Heap {
public:
    constexpr Heap() noexcept = default;

    template <MemoryResource Memory>
    explicit Heap(Memory& memory) noexcept
        : self_(__builtin_addressof(memory)),
          allocate_([](void* self, std::size_t size, std::size_t alignment) -> void* {
              return static_cast<Memory*>(self)->allocate(size, alignment);
          }),
          free_([](void* self, void* block, std::size_t size, std::size_t alignment) noexcept {
              static_cast<Memory*>(self)->deallocate(block, size, alignment);
          }) {}

    /// Null if there is no memory, however the allocator says so.
    [[nodiscard]] void* TryAllocate(std::size_t size, std::size_t alignment) const noexcept;

    [[nodiscard]] void* Allocate(std::size_t size, std::size_t alignment) const;

    void Free(void* block, std::size_t size, std::size_t alignment) const noexcept {
        if (block != nullptr) {
            free_(self_, block, size, alignment);
        }
    }

    template <class T, class... Args>
    [[nodiscard]] T* New(Args&&... args) const {
        Block block(*this, Allocate(sizeof(T), alignof(T)), sizeof(T), alignof(T));
        T* const made = ::new (block.address) T(static_cast<Args&&>(args)...);
        block.address = nullptr;
        return made;
    }

    template <class T>
    void Delete(T* object) const noexcept {
        const Heap heap = *this; // the object may own this heap's owner
        object->T::~T();
        heap.Free(object, sizeof(T), alignof(T));
    }

    [[noreturn]] static void ReportExhausted();

private:
    /// Frees memory in which a constructor has thrown.
    struct Block : Pinned {
        Block(const Heap& from, void* at, std::size_t bytes, std::size_t aligned) noexcept
            : heap(from), address(at), size(bytes), alignment(aligned) {}
        ~Block() { heap.Free(address, size, alignment); }

        const Heap& heap;
        void* address;
        std::size_t size;
        std::size_t alignment;
    };

    static void* GlobalAllocate(void* /*self*/, std::size_t size, std::size_t alignment);

    static void GlobalFree(void* /*self*/, void* block, std::size_t /*size*/, std::size_t alignment) noexcept;

    void* self_ = nullptr;
    void* (*allocate_)(void* self, std::size_t size, std::size_t alignment) = &GlobalAllocate;
    void (*free_)(void* self, void* block, std::size_t size, std::size_t alignment) noexcept = &GlobalFree;
};

inline constexpr Heap globalHeap;

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "heap.ipp"
#endif
