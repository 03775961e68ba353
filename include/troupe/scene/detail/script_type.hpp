#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../ecs/detail/index.hpp"
#include "../../ecs/detail/pool.hpp"
#include "script_class.hpp"
#include "script_loop.hpp"
#include "start_queue.hpp"
#include "timeline.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A script class in one scene.
struct ScriptType {
    /// The class as one module has it.
    struct User {
        const ScriptClass* hooks;
        const void* module;
    };

    ScriptType(Pool& scripts, const Heap& heap) noexcept
        : pool(scripts), waiting(heap), users(heap),
          loops{ScriptLoop(scripts, heap), ScriptLoop(scripts, heap), ScriptLoop(scripts, heap)} {}

    [[nodiscard]] bool RunsBefore(const ScriptType& other) const noexcept {
        return hooks->order != other.hooks->order ? hooks->order < other.hooks->order : serial < other.serial;
    }

    /// The entity's script of this class, or null.
    [[nodiscard]] void* Find(std::uint32_t index) const noexcept {
        const std::uint32_t position = pool.Find(index);
        return position != Absent ? pool.Address(position) : nullptr;
    }

    const ScriptClass* hooks = nullptr; ///< The first user's.
    Pool& pool;
    std::size_t serial = 0;
    ScriptType* next = nullptr; ///< In running order.
    StartQueue::Lane waiting;
    Buffer<User> users;  ///< Empty if this is vacant.
    bool warned = false; ///< Of something about a hook's parameters.
    ScriptLoop loops[PhaseCount];
};

} // namespace troupe::detail
