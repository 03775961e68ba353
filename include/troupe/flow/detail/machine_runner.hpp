#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/switch_follower.hpp"
#include "../state_graph.hpp"
#include "machine_code.hpp"
#include "machine_state.hpp"

namespace troupe::detail {

class BindingTable;

/// Ticks a scene's machines of one script class, and tells them of events and of their entities' switches.
class MachineRunner : SwitchFollower {
public:
    explicit MachineRunner(Scene& scene);
    ~MachineRunner();

    /// Gives a machine a seat, and enters its first state.
    void Start(const MachineCode& code, const StateGraph& graph, EntityId id, MachineState& machine);

    /// Lets go of the graphs that no machine runs, and puts `code` in place of any plug-in's.
    void TakeOver(const MachineCode& code);

    void Tick(Phase phase, Timestep dt);

private:
    [[nodiscard]] bool IsPlugin(const MachineCode& code) const noexcept;
    void AssureSystem(const MachineCode& code, Phase phase);
    void Adopt(const MachineCode& code) noexcept;

    Scene& scene_;
    BindingTable& bindings_; ///< Owned.
    SystemId systems_[PhaseCount] = {};
    bool hasPluginCode_ = false;
};

/// The runner of one script class: a resource, made on first use.
template <class Machine>
class MachineRunnerFor final : public MachineRunner {
public:
    explicit MachineRunnerFor(Scene& scene) : MachineRunner(scene) {}

    /// The code of the module that makes this call.
    static MachineCode Code() noexcept {
        return {&thisModule,
                [](Scene& scene, EntityId id) -> const MachineState* {
                    const Machine* const machine = scene.GetRegistry().TryGet<Machine>(id);
                    return machine != nullptr ? &machine->state_ : nullptr;
                },
                [](Scene& scene, Phase phase, MachineRunner& runner) {
                    return scene.AddSystem(phase, [&runner, phase](Scene&, Timestep dt) { runner.Tick(phase, dt); });
                }};
    }
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "machine_runner.ipp"
#endif
