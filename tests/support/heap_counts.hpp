#pragma once

// What counting_allocator.hpp counts, for the other sources of its program.

#include <cstddef>

namespace heap {

inline std::size_t allocations = 0;   ///< Ever made.
inline std::size_t bytesHeld = 0;     ///< As asked for, and not yet freed.
inline std::size_t mostBytesHeld = 0; ///< Since it was last reset.

/// In 100 frames, after 100 in which buffers may grow.
template <class Frame>
std::size_t AllocationsOnceSteady(Frame frame) {
    for (int i = 0; i < 100; ++i) {
        frame();
    }
    const std::size_t before = allocations;
    for (int i = 0; i < 100; ++i) {
        frame();
    }
    return allocations - before;
}

} // namespace heap
