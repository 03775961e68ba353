#pragma once

#include "../../scene.hpp"
#include "machine_state.hpp"

namespace troupe {
class StateGraph;
}

namespace troupe::detail {

class MachineRunner;

/// Returns what an entity's script of one machine class holds, or null if it has no such script.
using MachineFinder = const MachineState* (*)(Scene& scene, EntityId id);

/// What a `MachineRunner` needs done by the module that calls it: what depends on the script's class, and what must
/// belong to that module.
struct MachineCode {
    const void* module;
    MachineFinder find;
    SystemId (*addSystem)(Scene& scene, Phase phase, MachineRunner& runner);
};

/// What snapshots and saved games need of one class of machine.
struct MachineClass {
    MachineState& (*state)(void* script) noexcept;
    const StateGraph& (*graph)(const void* script) noexcept;
    void (*copy)(void* to, const void* from);
    MachineRunner* (*runner)(Scene& scene, bool make); ///< Null if there is none, unless it is to be made.
    MachineCode (*code)() noexcept;
};

} // namespace troupe::detail
