/// @file
/// `StateMachine`, the script that runs a `StateGraph` on an entity. Include `<troupe/flow.hpp>`.
#pragma once

#include "../scene.hpp"
#include "../scene/detail/scene_access.hpp"
#include "detail/machine_control.hpp"
#include "detail/machine_runner.hpp"
#include "detail/machine_state.hpp"
#include "state_graph.hpp"

#include <string_view>

namespace troupe {

/// The script that runs a `StateGraph` on an entity. Use it as `StateMachine`. For a second machine on one entity, give
/// this template any type of your own as `Tag`.
///
/// ```cpp
/// StateMachine& machine = entity.AddScript<StateMachine>(StateGraph::Build(definition).Value());
/// ```
///
/// The machine enters its first state when the script starts. In each tick, its time in state grows, at most one
/// transition fires, and the tick actions of the state that it is then in run. It stands still while the scene is
/// paused or its entity is disabled. Machines in one state are run together, so do not depend on the order between
/// entities.
///
/// Shared libraries can share `StateMachine`, but a machine with another tag belongs to one library.
template <class Tag>
class BasicStateMachine final : public ScriptableEntity {
public:
    /// Makes a machine that will run `graph`, of which it keeps a copy.
    explicit BasicStateMachine(const StateGraph& graph) noexcept : graph_(graph) {}

    /// Makes a machine with the same graph, which has not started.
    BasicStateMachine(const BasicStateMachine& other) noexcept : ScriptableEntity(other), graph_(other.graph_) {}
    BasicStateMachine& operator=(const BasicStateMachine&) = delete;

    /// Returns the graph that the machine runs.
    [[nodiscard]] const StateGraph& GetGraph() const noexcept { return graph_; }

    /// Returns whether the machine runs `graph`. A file does not hold the graph, so saving uses this to check that the
    /// machine runs the one that its catalog has.
    [[nodiscard]] bool WasBuiltFrom(const StateGraph& graph) const noexcept { return graph_ == graph; }

    /// Returns the name of the innermost state. It is empty until the script starts.
    [[nodiscard]] std::string_view GetState() const noexcept {
        return detail::MachineControl::GetState(graph_, state_);
    }

    /// Returns whether the machine is in `state`, or in a state nested in it. Misuse if the graph has no such state.
    [[nodiscard]] bool IsIn(std::string_view state) const {
        return detail::MachineControl::IsIn(graph_, state_, state);
    }

    /// Returns the seconds that the machine has spent in its innermost state.
    [[nodiscard]] double GetTimeInState() const noexcept {
        return detail::MachineControl::GetTimeInState(graph_, state_);
    }

    /// Asks for a transition to `state`. Misuse if the graph has no such state.
    ///
    /// Each tick grants one request, in order, in place of testing the declared transitions. Four requests can wait, a
    /// fifth replaces the fourth, and a repeat of the last is dropped.
    void GoTo(std::string_view state) { detail::MachineControl::GoTo(graph_, state_, state); }

private:
    using Runner = detail::MachineRunnerFor<BasicStateMachine>;

    friend Access;
    friend Runner;

    void OnStart() {
        Scene& scene = GetScene();
        detail::AssureResource<Runner>(scene, scene).Start(Runner::Code(), graph_, GetEntity(), state_);
    }
    void OnDestroy() noexcept { detail::MachineControl::Stop(state_); }

    detail::MachineState state_;
    StateGraph graph_;
};

/// The script that runs a `StateGraph` on an entity. See `BasicStateMachine`.
using StateMachine = BasicStateMachine<void>;

namespace detail {
template <class Tag>
inline constexpr const MachineClass* machineClassOf<BasicStateMachine<Tag>> =
    &MachineRunnerFor<BasicStateMachine<Tag>>::Class;
}

} // namespace troupe
