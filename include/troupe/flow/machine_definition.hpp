#pragma once

#include "../core/misuse.hpp"
#include "../scene.hpp"
#include "detail/entity_function.hpp"
#include "detail/machine_batch.hpp"
#include "state_condition.hpp"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

/// What a state does as it starts, ticks or stops: nothing, a name from the `MachineLibrary`, or a function.
class StateAction {
public:
    StateAction() = default;
    StateAction(const char* name) : name_(name) {}
    StateAction(std::string name) noexcept : name_(std::move(name)) {}

    /// It may take, in any order, an `Entity`, a `Timestep`, a `Scene&`, and components or scripts as in `Each`. It is
    /// skipped if a required one is missing. A member function is called on the entity's script or component.
    template <detail::HasOneSignature Function>
    StateAction(Function function) : run_(detail::BatchAction::Of(detail::ForEntities<void>(std::move(function)))) {}

    /// Empty unless it refers to the library.
    [[nodiscard]] const std::string& GetName() const noexcept { return name_; }
    [[nodiscard]] bool IsCode() const noexcept { return static_cast<bool>(run_); }

private:
    friend class detail::GraphBuilder;

    std::string name_;
    detail::BatchAction run_;
};

struct StateDefinition {
    std::string name{};
    std::string parent{}; ///< The state that this one is nested in, if any.
    StateAction start{};
    StateAction tick{};
    StateAction stop{};
};

/// As a transition's `from`.
inline constexpr const char* AnyState = "*";

struct TransitionDefinition {
    std::string from{};
    std::string to{};
    std::vector<StateCondition> when{}; ///< All must hold. With none, it always fires.
    int priority = 0;                   ///< Higher first, and on a tie the one that is listed first.
    bool innermost = false;             ///< `After` times the innermost state and not `from`, as from `AnyState`.
};

/// A state machine as data, to be checked by `StateGraph::Build`. The first state listed, at the top or within
/// another, is the one that starts.
struct MachineDefinition {
    /// Copies another machine into one of this one's states. Its states are then named `state/name`.
    MachineDefinition& Nest(std::string state, MachineDefinition inner) {
        const auto within = [&state](const std::string& innerName) {
            return innerName.empty() || innerName == AnyState ? state : detail::Join({state, "/", innerName});
        };
        for (StateDefinition& each : inner.states) {
            each.name = within(each.name);
            each.parent = within(each.parent);
            states.push_back(std::move(each));
        }
        for (TransitionDefinition& each : inner.transitions) {
            each.innermost = each.innermost || each.from == AnyState;
            each.from = within(each.from);
            each.to = within(each.to);
            transitions.push_back(std::move(each));
        }
        return *this;
    }

    std::string name{};
    Phase phase = Phase::Update; ///< When it ticks.
    std::vector<StateDefinition> states{};
    std::vector<TransitionDefinition> transitions{};
};

} // namespace troupe
