#pragma once

#include "../../core/detail/text.hpp"
#include "../../core/detail/type_info.hpp"
#include "../machine_definition.hpp"
#include "event_test.hpp"
#include "machine_batch.hpp"
#include "machine_state.hpp"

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
        StateIndex path[MaxDepth] = {};    ///< The outermost state down to this, which is `depth` of them.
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
    [[nodiscard]] StateIndex Find(std::string_view name) const noexcept { return byName[SlotOf(name)]; }

    /// The place in `byName` for this name, which is vacant if no state has it.
    [[nodiscard]] std::size_t SlotOf(std::string_view name) const noexcept {
        const std::size_t mask = byName.size() - 1;
        std::size_t slot = HashName(name) & mask;
        while (byName[slot] != 0 && definition.states[byName[slot] - 1U].name != name) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    [[nodiscard]] std::string Unknown(std::string_view name) const {
        return Join(
            {"unknown state ", Quote(name), ".", SuggestNearest(name, definition.states, &StateDefinition::name)});
    }

    MachineDefinition definition;
    std::vector<State> states;
    std::vector<StateIndex> byName; ///< Open addressing. Its size is a power of two, and over twice the states'.
    std::vector<Transition> transitions;
    std::vector<EventTest> events;
    std::size_t depth = 0;
    const void* module = nullptr; ///< The one that called `StateGraph::Build`.
};

} // namespace troupe::detail
