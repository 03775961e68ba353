#pragma once

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Something that can wait in a `SleeperHeap`.
struct Sleeper {
    static constexpr std::size_t Awake = ~std::size_t{0};

    std::size_t heapPlace = Awake;
    std::uint64_t serial = 0;
};

} // namespace troupe::detail
