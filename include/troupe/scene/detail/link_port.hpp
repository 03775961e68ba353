#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/signature.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// All that a scene knows of its links. It calls them through pointers, so a game with none compiles none of them.
struct LinkPort {
    /// Takes the place of `WorldHost::ListDescendants`, and adds the entities that die with their targets.
    void (*listDoomed)(LinkPort& self, std::uint32_t root, Buffer<std::uint32_t>& out) noexcept = nullptr;
    void (*forget)(LinkPort& self, std::uint32_t index) noexcept = nullptr;
    void (*releaseMemory)(LinkPort& self, std::uint32_t slotCount) noexcept = nullptr;
    void (*destroy)(LinkPort& self) noexcept = nullptr;

    std::size_t fatalLinks = 0; ///< How many have a source that dies with its target.
};

/// What `Entity` and `Scene` call for links of the kind T. `links.hpp` specialises it.
template <class T, bool = true>
struct Links {
    static_assert(AlwaysFalse<T>, "troupe: links need #include <troupe/links.hpp>.");
};

} // namespace troupe::detail
