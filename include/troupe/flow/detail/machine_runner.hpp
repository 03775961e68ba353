#pragma once

#include "../../core/detail/containers.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "compiled_graph.hpp"
#include "graph_binding.hpp"

#include <cstddef>
#include <list>
#include <memory>
#include <utility>

namespace troupe::detail {

/// Ticks a scene's machines of one script type, and tells them of events. A resource, made on first use.
template <class Machine>
class MachineRunner : Pinned {
public:
    explicit MachineRunner(Scene& scene) : scene_(scene), bindings_(HeapOf(scene)), byGraph_(HeapOf(scene)) {}

    static GraphBinding& Bind(Scene& scene, const std::shared_ptr<const CompiledGraph>& graph) {
        auto& runner = AssureResource<MachineRunner>(scene, scene);
        const auto found = runner.byGraph_.find(graph.get());
        return found != runner.byGraph_.end() ? *found->second : runner.Add(graph);
    }

    /// Lets go of the graphs that no machine runs, and puts this module's code in place of any plug-in's.
    void TakeOver() {
        DropUnused();
        if (!hasPluginCode_) {
            return; // adding them again would cost the systems and listeners their turns
        }
        for (const Phase phase : {Phase::FixedUpdate, Phase::Update, Phase::LateUpdate}) {
            scene_.RemoveSystem(std::exchange(systems_[static_cast<std::size_t>(phase)], SystemId{}));
        }
        for (GraphBinding& binding : bindings_) {
            AssureSystem(binding.graph->definition.phase);
            Listen(binding);
        }
        hasPluginCode_ = IsPlugin();
    }

private:
    using Bindings = std::list<GraphBinding, HeapAllocator<GraphBinding>>;

    [[nodiscard]] bool IsPlugin() const noexcept {
        return WorldOf(scene_.GetRegistry()).pools.GetCreator() != &thisModule;
    }

    GraphBinding& Add(const std::shared_ptr<const CompiledGraph>& graph) {
        hasPluginCode_ = hasPluginCode_ || IsPlugin();
        AssureSystem(graph->definition.phase);
        Bindings added(HeapOf(scene_));
        GraphBinding& binding = added.emplace_back(scene_, graph);
        Listen(binding);
        byGraph_.emplace(graph.get(), &binding);
        bindings_.splice(bindings_.end(), added);
        return binding;
    }

    void AssureSystem(Phase phase) {
        if (SystemId& system = systems_[static_cast<std::size_t>(phase)]; system == SystemId{}) {
            system = scene_.AddSystem(phase, [this, phase](Scene&, Timestep dt) { Tick(phase, dt); });
            scene_.SetSystemName(system, "state machines");
        }
    }

    static void Listen(GraphBinding& binding) {
        binding.subscriptions.clear();
        for (std::size_t number = 0; number < binding.graph->events.size(); ++number) {
            const auto hear = [&binding, number](EntityId target, const void* event) {
                const Machine* const machine = binding.scene.GetRegistry().TryGet<Machine>(target);
                if (!target || (machine != nullptr && machine->state_.binding == &binding)) {
                    binding.Hear(number, event, target ? &machine->state_ : nullptr);
                }
            };
            binding.subscriptions.push_back(
                binding.graph->events[number].subscribe(binding.scene.GetEvents(), EventTest::Sink(hear)));
        }
    }

    void Tick(Phase phase, Timestep dt) {
        // Not the last few, or a graph whose entities come and go would be bound again and again.
        if (bindings_.size() > keptBindings_) {
            DropUnused();
        }
        const DeferScope keepMachines = scene_.GetRegistry().Defer();
        for (GraphBinding& binding : bindings_) {
            if (binding.graph->definition.phase == phase) {
                binding.Tick(dt);
            }
        }
    }

    void DropUnused() {
        Bindings unused(HeapOf(scene_)); // set aside first, since captures' destructors will run
        for (auto at = bindings_.begin(); at != bindings_.end();) {
            if (const auto binding = at++; binding->users == 0) {
                byGraph_.erase(binding->graph.get());
                unused.splice(unused.end(), bindings_, binding);
            }
        }
        keptBindings_ = bindings_.size() * 2 + 16;
    }

    Scene& scene_;
    Bindings bindings_;
    HeapMap<const CompiledGraph*, GraphBinding*> byGraph_;
    SystemId systems_[PhaseCount] = {};
    std::size_t keptBindings_ = 16;
    bool hasPluginCode_ = false;
};

} // namespace troupe::detail
