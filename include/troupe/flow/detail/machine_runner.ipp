#pragma once

#include "machine_runner.hpp"

#include "../../core/detail/exchange.hpp"
#include "../../scene/detail/frame_runner.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "../../scene/detail/scene_parts.hpp"
#include "binding_table.hpp"
#include "graph_access.hpp"
#include "graph_binding.hpp"

#include <cstddef>

namespace troupe::detail {

TROUPE_DETAIL_ONCE MachineRunner::MachineRunner(Scene& scene)
    : scene_(scene), bindings_(*HeapOf(scene).New<BindingTable>(HeapOf(scene))) {}

TROUPE_DETAIL_ONCE MachineRunner::~MachineRunner() {
    bindings_.GetHeap().Delete(&bindings_);
}

TROUPE_DETAIL_ONCE void MachineRunner::Start(const MachineCode& code, const StateGraph& graph, EntityId id,
                                             MachineState& machine) {
    Bind(code, graph).Start(id, machine);
}

TROUPE_DETAIL_ONCE GraphBinding& MachineRunner::Bind(const MachineCode& code, const StateGraph& graph) {
    GraphBinding* binding = bindings_.Find(GraphAccess::Of(graph));
    if (binding == nullptr) {
        hasPluginCode_ = hasPluginCode_ || IsPlugin(code);
        if (follow == nullptr) {
            Adopt(code);
            StateOf(scene_).parts->enabler.Add(*this);
        }
        AssureSystem(code, graph.GetDefinition().phase);
        binding = &bindings_.Add(scene_, graph);
    }
    return *binding;
}

TROUPE_DETAIL_ONCE void MachineRunner::TakeOver(const MachineCode& code) {
    bindings_.DropUnused();
    if (!hasPluginCode_) {
        return; // adding them again would cost the systems their turns
    }
    Adopt(code);
    for (SystemId& system : systems_) {
        scene_.RemoveSystem(Exchange(system, SystemId{}));
    }
    for (const GraphBinding* const binding : bindings_.All()) {
        AssureSystem(code, binding->graph->definition.phase);
    }
    hasPluginCode_ = IsPlugin(code);
}

TROUPE_DETAIL_ONCE void MachineRunner::Tick(Phase phase, Timestep dt) {
    bindings_.Tidy();
    const DeferScope keepMachines = scene_.GetRegistry().Defer();
    bindings_.Tick(phase, dt);
}

TROUPE_DETAIL_ONCE bool MachineRunner::IsPlugin(const MachineCode& code) const noexcept {
    return WorldOf(scene_.GetRegistry()).pools.GetCreator() != code.module;
}

TROUPE_DETAIL_ONCE SystemId MachineRunner::AssureSystem(const MachineCode& code, Phase phase) {
    SystemList& systems = StateOf(scene_).runner->systems;
    SystemId& system = systems_[static_cast<std::size_t>(phase)];
    if (system == SystemId{}) {
        system = code.addSystem(scene_, phase, *this);
        scene_.SetSystemName(system, "state machines");
        systems.Find(system)->isOwn = true;
    }
    systems.Meet(system);
    return system;
}

TROUPE_DETAIL_ONCE void MachineRunner::Adopt(const MachineCode& code) noexcept {
    bindings_.roster.find = code.find;
    bindings_.TakeOver();
    follow = [](SwitchFollower& self, EntityId id, bool enabled) noexcept {
        const auto& runner = static_cast<MachineRunner&>(self);
        const MachineState* const machine = runner.bindings_.roster.find(runner.scene_, id);
        if (machine != nullptr && machine->binding != nullptr) {
            machine->binding->SetAwake(*machine, enabled);
        }
    };
}

} // namespace troupe::detail
