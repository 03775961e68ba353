#pragma once

#include "../../core/detail/text.hpp"
#include "../machine_definition.hpp"
#include "../state_condition.hpp"
#include "machine_batch.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// A checked definition, with every name resolved.
struct CompiledGraph {
    static constexpr std::size_t MaxStates = 1024;
    static constexpr std::size_t MaxTransitions = 4096;
    static constexpr std::size_t MaxDepth = 8;
    static constexpr std::size_t MaxEvents = 64;

    struct Test {
        BatchTest run;
        bool wanted = true;
    };

    struct Transition {
        StateIndex from = 0;
        StateIndex to = 0;
        std::vector<Test> tests;
    };

    struct State {
        StateIndex parent = 0;
        StateIndex firstChild = 0;
        std::size_t depth = 0;
        BatchAction start;
        BatchAction tick;
        BatchAction stop;
        std::vector<StateIndex> path;      ///< The outermost state down to this.
        std::vector<std::uint16_t> routes; ///< If it holds no other state: the transitions that may fire, by priority.
    };

    /// Whether `inner` is `outer` or is nested in it.
    [[nodiscard]] bool IsWithin(StateIndex inner, StateIndex outer) const noexcept {
        while (inner != outer && inner != 0) {
            inner = states[inner].parent;
        }
        return inner == outer;
    }

    /// Zero if there is none.
    [[nodiscard]] StateIndex Find(std::string_view name) const noexcept {
        for (std::size_t i = 0; i < definition.states.size(); ++i) {
            if (definition.states[i].name == name) {
                return static_cast<StateIndex>(i + 1);
            }
        }
        return 0;
    }

    [[nodiscard]] std::string Unknown(std::string_view name) const {
        return Join(
            {"unknown state ", Quote(name), ".", SuggestNearest(name, definition.states, &StateDefinition::name)});
    }

    MachineDefinition definition;
    std::vector<State> states;
    std::vector<Transition> transitions;
    std::vector<EventTest> events;
    std::size_t depth = 0;
    const void* module = &thisModule; ///< Where it was built.
};

class GraphBinding;

/// What one entity's script holds of a machine. The rest is at its seat.
struct MachineState {
    static constexpr std::size_t MaxRequests = 4;

    [[nodiscard]] SeatSet Bit() const noexcept { return SeatSet{1} << seat; }
    [[nodiscard]] bool IsAwake() const noexcept { return (chunk->awake & Bit()) != 0; }

    GraphBinding* binding = nullptr; ///< Null unless it is running.
    MachineChunk* chunk = nullptr;
    std::uint8_t seat = 0;
    bool stopping = false; ///< The stop action of `current` has begun.
    std::uint8_t requestCount = 0;
    StateIndex current = 0; ///< The innermost state that has started and not stopped.
    StateIndex goal = 0;    ///< Of the transition in progress; with `pivot`, the state that it leaves running.
    StateIndex pivot = 0;
    StateIndex requests[MaxRequests] = {};
};

} // namespace troupe::detail
