#pragma once

#include "../core/misuse.hpp"
#include "../scene.hpp"
#include "detail/compiled_graph.hpp"
#include "detail/machine_runner.hpp"
#include "state_graph.hpp"

#include <string_view>

namespace troupe {

/// The script that runs a graph on an entity: `entity.AddScript<StateMachine>(graph)`. For a second machine on one
/// entity, give this template any type of your own as a tag.
template <class Tag>
class BasicStateMachine final : public ScriptableEntity {
public:
    explicit BasicStateMachine(const StateGraph& graph) noexcept : graph_(graph) {}

    /// A copy has not started.
    BasicStateMachine(const BasicStateMachine& other) noexcept : ScriptableEntity(other), graph_(other.graph_) {}
    BasicStateMachine& operator=(const BasicStateMachine&) = delete;

    [[nodiscard]] const StateGraph& GetGraph() const noexcept { return graph_; }

    /// A file does not hold the graph, so saving asks whether this runs the one that its catalog has.
    [[nodiscard]] bool WasBuiltFrom(const StateGraph& graph) const noexcept { return graph_ == graph; }

    /// The innermost state. Empty until the script starts.
    [[nodiscard]] std::string_view GetState() const noexcept {
        return state_.current != 0 ? graph_.GetDefinition().states[state_.current - 1U].name : std::string_view();
    }

    /// Also true of the states that hold the innermost one.
    [[nodiscard]] bool IsIn(std::string_view state) const {
        return graph_.graph_->IsWithin(state_.current, Require("IsIn", state));
    }

    /// In seconds, of the innermost state.
    [[nodiscard]] double GetTimeInState() const noexcept {
        return detail::GraphBinding::TimeInState(*graph_.graph_, state_);
    }

    /// Asks for a transition. Each tick grants one request, in order, in place of testing the declared transitions.
    /// Four can wait; a fifth replaces the fourth.
    void GoTo(std::string_view state) {
        const detail::StateIndex goal = Require("GoTo", state);
        if (state_.requestCount == 0 || state_.requests[state_.requestCount - 1] != goal) {
            if (state_.requestCount < detail::MachineState::MaxRequests) {
                ++state_.requestCount;
            }
            state_.requests[state_.requestCount - 1] = goal;
        }
        if (state_.binding != nullptr) {
            state_.chunk->diverted |= state_.Bit();
        }
    }

private:
    friend Access;
    friend class detail::MachineRunner<BasicStateMachine>;

    void OnStart() {
        detail::MachineRunner<BasicStateMachine>::Bind(GetScene(), graph_.graph_).Start(GetEntity(), state_);
    }
    void OnEnable() noexcept { SetAwake(true); }
    void OnDisable() noexcept { SetAwake(false); }

    void OnDestroy() noexcept {
        if (state_.binding != nullptr) {
            state_.binding->Stop(state_);
        }
    }

    void SetAwake(bool awake) noexcept {
        if (state_.binding != nullptr) {
            state_.binding->SetAwake(state_, awake);
        }
    }

    [[nodiscard]] detail::StateIndex Require(const char* operation, std::string_view state) const {
        const detail::StateIndex found = graph_.graph_->Find(state);
        if (found == 0) {
            detail::Misuse({"StateMachine::", operation, ": ", graph_.graph_->Unknown(state)});
        }
        return found;
    }

    detail::MachineState state_;
    StateGraph graph_;
};

using StateMachine = BasicStateMachine<void>;

} // namespace troupe
