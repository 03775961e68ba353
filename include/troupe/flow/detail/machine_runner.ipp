#pragma once

#include "machine_runner.hpp"

#include "../../core/detail/exchange.hpp"
#include "../../scene/detail/scene_access.hpp"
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
    GraphBinding* binding = bindings_.Find(GraphAccess::Of(graph));
    if (binding == nullptr) {
        hasPluginCode_ = hasPluginCode_ || IsPlugin(code);
        AssureSystem(code, graph.GetDefinition().phase);
        binding = &bindings_.Add(scene_, graph, code.find);
    }
    binding->Start(id, machine);
}

TROUPE_DETAIL_ONCE void MachineRunner::TakeOver(const MachineCode& code) {
    DropUnused();
    if (!hasPluginCode_) {
        return; // adding them again would cost the systems and listeners their turns
    }
    for (SystemId& system : systems_) {
        scene_.RemoveSystem(Exchange(system, SystemId{}));
    }
    bindings_.ForEach([&](GraphBinding& binding) {
        AssureSystem(code, binding.graph->definition.phase);
        binding.Listen(code.find);
    });
    hasPluginCode_ = IsPlugin(code);
}

TROUPE_DETAIL_ONCE void MachineRunner::Tick(Phase phase, Timestep dt) {
    // Not the last few, or a graph whose entities come and go would be bound again and again.
    if (bindings_.Size() > keptBindings_) {
        DropUnused();
    }
    const DeferScope keepMachines = scene_.GetRegistry().Defer();
    bindings_.ForEach([phase, dt](GraphBinding& binding) {
        if (binding.graph->definition.phase == phase) {
            binding.Tick(dt);
        }
    });
}

TROUPE_DETAIL_ONCE bool MachineRunner::IsPlugin(const MachineCode& code) const noexcept {
    return WorldOf(scene_.GetRegistry()).pools.GetCreator() != code.module;
}

TROUPE_DETAIL_ONCE void MachineRunner::AssureSystem(const MachineCode& code, Phase phase) {
    if (SystemId& system = systems_[static_cast<std::size_t>(phase)]; system == SystemId{}) {
        system = code.addSystem(scene_, phase, *this);
        scene_.SetSystemName(system, "state machines");
    }
}

TROUPE_DETAIL_ONCE void MachineRunner::DropUnused() noexcept {
    bindings_.DropUnused();
    keptBindings_ = bindings_.Size() * 2 + 16;
}

} // namespace troupe::detail
