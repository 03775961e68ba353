#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"

#include <cstdint>
#include <string_view>

namespace troupe::detail {

class Pool;

/// What the owner of a registry adds to it, so that destroying through either does the same. None of this is reached
/// for an entity that is not watched, and whose pools are all quiet.
class WorldHost : Pinned {
public:
    /// Appends the entities that die with this one and are not dying already, each before the one that it dies with.
    /// `out` has room for them.
    virtual void ListDescendants(std::uint32_t index, Buffer<std::uint32_t>& out) noexcept = 0;
    /// An entity is being destroyed. It is still whole, and no observer has heard yet.
    virtual void OnDestroying(std::uint32_t index) noexcept = 0;
    /// The same, for one component of a hosted pool.
    virtual void OnRemoving(const Pool& pool, std::uint32_t index) noexcept = 0;
    /// A watched entity is about to go. No user code may run.
    virtual void Forget(std::uint32_t index) noexcept = 0;
    /// The last loop, hook or listener has returned.
    virtual void OnSettled() = 0;
    /// `Compact` has run, and no entity has an index from `slotCount` on. No user code may run.
    virtual void ReleaseMemory(std::uint32_t slotCount) noexcept = 0;
    /// `Absent` for a root.
    [[nodiscard]] virtual std::uint32_t ParentOf(std::uint32_t index) const noexcept = 0;
    [[nodiscard]] virtual std::string_view NameOf(std::uint32_t index) const noexcept = 0;

protected:
    ~WorldHost() = default;
};

} // namespace troupe::detail
