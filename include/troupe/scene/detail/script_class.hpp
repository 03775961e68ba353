#pragma once

#include "../../core/detail/type_info.hpp"
#include "../../core/fwd.hpp"
#include "../../core/timestep.hpp"
#include "../../ecs/detail/component_type.hpp"
#include "script_link.hpp"
#include "timeline.hpp"

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace troupe::detail {

class ScriptLoop;
class World;
struct MachineClass;
struct ScriptType;

/// What `AddScript` accepts.
template <class S>
concept Script = std::derived_from<S, ScriptableEntity>;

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

struct InterfaceCast {
    const TypeInfo* type;
    void* (*cast)(void* script) noexcept;
};

/// Not a `std::span`, which every file would pay to compile.
struct InterfaceCasts {
    const InterfaceCast* casts;
    std::size_t count;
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
    InterfaceCasts interfaces;
    int order;
    bool runWhenPaused;
    Hook extend = nullptr;                              ///< The part of `onCreate` that runs the script's extensions.
    const MachineClass* machine = nullptr;              ///< Null unless it is a state machine.
    void (*copy)(void* to, const void* from) = nullptr; ///< For snapshots, of a type that was made at run time.
};

/// The flow layer specialises this.
template <class S>
inline constexpr const MachineClass* machineClassOf = nullptr;

} // namespace troupe::detail
