#pragma once

#include "support.hpp"

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

namespace test {

/// A game's allocator that checks how it is used, and refuses on demand. It does not use `operator new`.
class TestMemory {
public:
    // NOLINTBEGIN(readability-identifier-naming): the standard's names
    void* allocate(std::size_t size, std::size_t alignment) {
        ++requests;
        if (requests > refuseFrom && requests <= refuseTo) {
            return ++refusals % 2 == 0 ? nullptr : throw std::bad_alloc();
        }
        auto* const block = static_cast<std::byte*>(std::malloc(sizeof(Header) + alignment + size));
        std::byte* const start = block + sizeof(Header);
        std::byte* const memory = start + (0 - reinterpret_cast<std::size_t>(start)) % alignment;
        const Header header{block, size, alignment};
        std::memcpy(memory - sizeof(Header), &header, sizeof(Header));
        bytesHeld += size;
        return memory;
    }

    void deallocate(void* memory, std::size_t size, std::size_t alignment) {
        Header header{};
        std::memcpy(&header, static_cast<std::byte*>(memory) - sizeof(Header), sizeof(Header));
        mismatches += header.size != size || header.alignment != alignment ? 1U : 0U;
        bytesHeld -= header.size;
        std::free(header.block);
    }
    // NOLINTEND(readability-identifier-naming)

    /// Grants `granted` more requests, refuses the next `refused`, and grants the rest.
    void RefuseAfter(std::size_t granted, std::size_t refused = ~std::size_t{0} / 2) {
        refuseFrom = requests + granted;
        refuseTo = refuseFrom + refused;
    }

    void GrantAll() { refuseTo = 0; }

    std::size_t requests = 0;
    std::size_t refusals = 0;
    std::size_t bytesHeld = 0;
    std::size_t mismatches = 0; ///< Blocks that came back with another size or alignment.
    std::size_t refuseFrom = 0;
    std::size_t refuseTo = 0;

private:
    struct Header {
        void* block;
        std::size_t size;
        std::size_t alignment;
    };
};

/// False if the action ran out of memory.
template <class Action>
bool Succeeds(Action action) {
    try {
        action();
    } catch (const std::bad_alloc&) {
        return false;
    }
    return true;
}

} // namespace test
