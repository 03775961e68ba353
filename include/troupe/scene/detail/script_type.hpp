#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/timestep.hpp"
#include "../../ecs/detail/world.hpp"
#include "../phase.hpp"
#include "entity_queue.hpp"
#include "script_loop.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace troupe::detail {

template <class T>
inline constexpr bool IsScript = std::is_base_of_v<ScriptableEntity, T>;

template <class T>
    requires IsScript<T>
struct Hosting<T> {
    static constexpr bool IsHosted = true;

    static constexpr void CheckAddable() noexcept {
        static_assert(!IsScript<T>, "troupe: this type is a script. Add it with Entity::AddScript.");
    }
};

struct ScriptType;

/// All that a script carries for troupe: eight bytes, so that its loop stays near the speed of plain arrays.
/// It belongs to the script's place and not to its value: a copy is unattached, and assignment leaves it alone.
class ScriptLink {
public:
    static constexpr std::uint32_t Created = 1U << 31; ///< Its turn for OnCreate has come in this run.
    static constexpr std::uint32_t Started = 1U << 30;
    static constexpr std::uint32_t Awake = 1U << 29; ///< The last it heard, it was enabled.
    static constexpr std::uint32_t Subscribed = 1U << 28;
    static constexpr std::uint32_t Removed = 1U << 27;

    ScriptLink() = default;
    ScriptLink(const ScriptLink& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): it assigns nothing
    ScriptLink& operator=(const ScriptLink& /*other*/) noexcept { return *this; }
    ~ScriptLink() = default;

    void Attach(const std::byte* context, std::uint32_t index) noexcept {
        distance_ = static_cast<std::uint32_t>(reinterpret_cast<const std::byte*>(this) - context);
        word_ = index;
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsAttached() const noexcept { return distance_ != 0; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Index() const noexcept { return word_ & IndexMask; }

    /// Reads the context at the head of the script's slab.
    [[nodiscard]] TROUPE_DETAIL_INLINE WorldHost* Host() const noexcept {
        // Through an integer, since the compiler takes an address before `this` for an overrun of the script.
        const std::uintptr_t context = reinterpret_cast<std::uintptr_t>(this) - distance_;
        return static_cast<WorldHost*>(*reinterpret_cast<void* const*>(context)); // NOLINT(performance-no-int-to-ptr)
    }

    [[nodiscard]] bool Is(std::uint32_t state) const noexcept { return (word_ & state) != 0; }
    void Set(std::uint32_t state, bool on) noexcept { word_ = on ? word_ | state : word_ & ~state; }

private:
    std::uint32_t distance_ = 0;
    std::uint32_t word_ = 0;
};

struct InterfaceCast {
    const TypeInfo* type;
    void* (*cast)(void* script) noexcept;
};

/// What is known of a script class at compile time. A hook that it lacks is null.
struct ScriptClass {
    using Hook = void (*)(void* script);
    /// Runs one hook for every script of the class.
    using UpdateLoop = void (*)(World& world, ScriptType& type, ScriptLoop& loop, Timestep dt);

    ScriptLink& (*link)(void* script) noexcept;
    Hook onCreate;
    Hook onStart;
    Hook onEnable;
    Hook onDisable;
    Hook onDestroy;
    UpdateLoop update[PhaseCount];
    std::span<const InterfaceCast> interfaces;
    int order;
    bool runWhenPaused;
};

/// A script class in one scene.
struct ScriptType {
    /// The class as one module has it.
    struct User {
        const ScriptClass* hooks;
        const void* module;
    };

    ScriptType(Pool& scripts, const Heap& heap) noexcept
        : pool(scripts), uncreated(heap), unstarted(heap), users(heap),
          loops{ScriptLoop(heap), ScriptLoop(heap), ScriptLoop(heap)} {}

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
    EntityQueue uncreated;
    EntityQueue unstarted;
    Buffer<User> users; ///< Empty if this is vacant.
    bool warned = false;
    ScriptLoop loops[PhaseCount];
};

} // namespace troupe::detail
