#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "../../scene/detail/switch_follower.hpp"
#include "../state_graph.hpp"
#include "machine_code.hpp"
#include "machine_state.hpp"

namespace troupe::detail {

class BindingTable;
class GraphBinding;

/// Ticks a scene's machines of one script class, and tells them of events and of their entities' switches.
class MachineRunner : SwitchFollower {
public:
    static constexpr bool LeftOutOfSnapshots = true;

    explicit MachineRunner(Scene& scene);
    ~MachineRunner();

    /// Gives a machine a seat, and enters its first state.
    void Start(const MachineCode& code, const StateGraph& graph, EntityId id, MachineState& machine);

    /// The graph's binding, which is added if there is none.
    GraphBinding& Bind(const MachineCode& code, const StateGraph& graph);

    [[nodiscard]] BindingTable& Bindings() const noexcept { return bindings_; }

    /// The system of a phase, which is added if there is none.
    SystemId AssureSystem(const MachineCode& code, Phase phase);

    /// The same, or null.
    [[nodiscard]] SystemId SystemOf(Phase phase) const noexcept { return systems_[static_cast<std::size_t>(phase)]; }

    /// Lets go of the graphs that no machine runs, and puts `code` in place of any plug-in's.
    void TakeOver(const MachineCode& code);

    void Tick(Phase phase, Timestep dt);

private:
    [[nodiscard]] bool IsPlugin(const MachineCode& code) const noexcept;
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

    static constexpr MachineClass Class{
        [](void* script) noexcept -> MachineState& { return static_cast<Machine*>(script)->state_; },
        [](const void* script) noexcept -> const StateGraph& { return static_cast<const Machine*>(script)->graph_; },
        [](void* to, const void* from) { ::new (to) Machine(*static_cast<const Machine*>(from)); },
        [](Scene& scene, bool make) -> MachineRunner* {
            return make ? &AssureResource<MachineRunnerFor>(scene, scene)
                        : scene.GetRegistry().TryGetResource<MachineRunnerFor>();
        },
        &Code};
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "machine_runner.ipp"
#endif
