#pragma once

#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/number.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/result.hpp"
#include "../../named_events.hpp"
#include "../machine_library.hpp"
#include "compiled_graph.hpp"
#include "library_entries.hpp"
#include "machine_chunk.hpp"
#include "seconds.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Checks a definition, and resolves its names. It keeps the first fault.
class GraphBuilder {
public:
    GraphBuilder(CompiledGraph& graph, const MachineLibrary& library) noexcept
        : graph_(graph), definition_(graph.definition), library_(library) {}

    Result<> Build() {
        const bool built = CheckSize() && AddStates() && Nest() && AddTransitions();
        if (!built) {
            return error_;
        }
        Route();
        return {};
    }

private:
    using Kind = StateCondition::Kind;

    static constexpr const char* DeadActionMap =
        "a state machine's condition needs the ActionMap that was given to MachineLibrary::UseActions, which has been "
        "destroyed. Keep it, in one place, for as long as the machines run.";

    static std::string At(std::string_view list, std::size_t i, std::string_view member = "") {
        return Join({list, "[", std::to_string(i), "]", member});
    }

    bool Fail(std::string place, std::string cause) {
        error_ = {"", 0, std::move(place), std::move(cause)};
        return false;
    }

    [[nodiscard]] const LibraryEntries::Entry* FindEntry(LibraryEntries::Kind kind,
                                                         std::string_view name) const noexcept {
        return library_.entries_ != nullptr ? library_.entries_->Find(kind, name) : nullptr;
    }

    bool CheckSize() {
        if (static_cast<std::size_t>(definition_.phase) >= PhaseCount) {
            return Fail("phase", "the phase is none of FixedUpdate, Update and LateUpdate.");
        }
        if (definition_.states.empty() || definition_.states.size() > CompiledGraph::MaxStates) {
            return Fail("states", "a machine has from 1 to 1024 states.");
        }
        return definition_.transitions.size() <= CompiledGraph::MaxTransitions ||
               Fail("transitions", "a machine has at most 4096 transitions.");
    }

    bool FindState(const std::string& name, std::string place, StateIndex& found) {
        found = graph_.Find(name);
        return found != 0 || Fail(std::move(place), graph_.Unknown(name));
    }

    bool AddStates() {
        graph_.states = std::vector<CompiledGraph::State>(definition_.states.size() + 1);
        graph_.byName = std::vector<StateIndex>(std::bit_ceil(2 * graph_.states.size()));
        for (auto state = static_cast<StateIndex>(definition_.states.size()); state != 0; --state) {
            graph_.byName[graph_.SlotOf(definition_.states[state - 1U].name)] = state; // the first of a name wins
        }
        for (std::size_t i = 0; i < definition_.states.size(); ++i) {
            const StateDefinition& given = definition_.states[i];
            CompiledGraph::State& state = graph_.states[i + 1];
            if (given.name.empty() || given.name == AnyState || graph_.Find(given.name) != i + 1) {
                return Fail(At("states", i, ".name"), Join({Quote(given.name), " is empty, reserved or taken."}));
            }
            if (!(given.parent.empty() || FindState(given.parent, At("states", i, ".parent"), state.parent)) ||
                !Resolve(given.start, At("states", i, ".start"), state.start) ||
                !Resolve(given.tick, At("states", i, ".tick"), state.tick) ||
                !Resolve(given.stop, At("states", i, ".stop"), state.stop)) {
                return false;
            }
            StateIndex& first = graph_.states[state.parent].firstChild;
            first = first != 0 ? first : static_cast<StateIndex>(i + 1);
        }
        return true;
    }

    bool Nest() {
        for (std::size_t i = 1; i < graph_.states.size(); ++i) {
            CompiledGraph::State& state = graph_.states[i];
            for (auto at = static_cast<StateIndex>(i); at != 0; at = graph_.states[at].parent) {
                if (++state.depth > CompiledGraph::MaxDepth) {
                    return Fail(At("states", i - 1, ".parent"), "states are nested in a circle, or over 8 deep.");
                }
            }
            std::size_t level = state.depth;
            for (auto at = static_cast<StateIndex>(i); at != 0; at = graph_.states[at].parent) {
                state.path[--level] = at;
            }
            graph_.depth = Greater(graph_.depth, state.depth);
        }
        return true;
    }

    bool Resolve(const StateAction& given, std::string place, BatchAction& resolved) {
        const LibraryEntries::Entry* const entry = FindEntry(LibraryEntries::Kind::Action, given.name_);
        if (entry == nullptr && !given.name_.empty()) {
            return Fail(std::move(place), Join({"unknown action ", Quote(given.name_), ".",
                                                SuggestNearest(given.name_, library_.GetActionNames())}));
        }
        resolved = entry != nullptr ? entry->action.run_ : given.run_;
        return true;
    }

    bool AddTransitions() {
        graph_.transitions = std::vector<CompiledGraph::Transition>(definition_.transitions.size());
        for (std::size_t i = 0; i < definition_.transitions.size(); ++i) {
            const TransitionDefinition& given = definition_.transitions[i];
            CompiledGraph::Transition& transition = graph_.transitions[i];
            if (!(given.from == AnyState || FindState(given.from, At("transitions", i, ".from"), transition.from)) ||
                !FindState(given.to, At("transitions", i, ".to"), transition.to)) {
                return false;
            }
            transition.tests = std::vector<CompiledGraph::Test>(given.when.size());
            for (std::size_t n = 0; n < given.when.size(); ++n) {
                if (!AddTest(given.when[n], given.innermost ? StateIndex{0} : transition.from, transition.tests[n])) {
                    error_.place = At(At("transitions", i, ".when"), n);
                    return false;
                }
            }
        }
        return true;
    }

    /// `timed` is the state whose time `After` reads, or zero for the innermost.
    bool AddTest(const StateCondition& given, StateIndex timed, CompiledGraph::Test& test) {
        const bool named = given.kind == Kind::Named;
        const LibraryEntries::Entry* const entry =
            named ? FindEntry(LibraryEntries::Kind::Condition, given.name) : nullptr;
        if (named && entry == nullptr) {
            return Fail("", Join({"unknown condition ", Quote(given.name), ".",
                                  SuggestNearest(given.name, library_.GetConditionNames())}));
        }
        const StateCondition& condition = named ? entry->condition : given;
        test = {TestFor(condition, timed), condition.negated == (named && given.negated)};
        return static_cast<bool>(test.run);
    }

    BatchTest Refuse(std::string cause) {
        Fail("", std::move(cause));
        return {};
    }

    BatchTest TestFor(const StateCondition& condition, StateIndex timed) {
        if ((condition.kind == Kind::After || condition.kind == Kind::Near) &&
            (!IsFinite(condition.amount) || condition.amount < 0)) {
            return Refuse("a time or a distance must be finite, and zero or more.");
        }
        switch (condition.kind) {
        case Kind::Pressed:
        case Kind::Released:
        case Kind::Held: return ButtonTest(condition);
        case Kind::ActionPressed:
        case Kind::ActionReleased:
        case Kind::ActionHeld: return ActionTest(condition);
        case Kind::After: return TimeTest(condition.amount, timed);
        case Kind::Event: return NamedEventTest(condition.name);
        case Kind::Near:
        case Kind::Inside: return PlaceTestFor(condition);
        default: break;
        }
        if (condition.event_.subscribe != nullptr) {
            return HeardTest(&condition, condition.event_);
        }
        return condition.test_ ? condition.test_ : Refuse("the condition is of the kind Code, but has none.");
    }

    static bool Ask(const ActionMap& map, const ActionName& name, Kind kind) {
        if (kind == Kind::Held || kind == Kind::ActionHeld) {
            return map.IsPressed(name);
        }
        return kind == Kind::Pressed || kind == Kind::ActionPressed ? map.IsJustPressed(name)
                                                                    : map.IsJustReleased(name);
    }

    /// For a question whose answer is the same for every machine.
    template <class Question>
    static BatchTest AskOnce(Question question) {
        return BatchTest::Of(
            [ask = std::move(question)](const MachineBatch& batch) { return ask() ? batch.seats : 0; });
    }

    BatchTest ButtonTest(const StateCondition& condition) {
        if (condition.input.buttons == InputBinding().buttons) {
            return Refuse("the condition names no key or button.");
        }
        ActionMap map;
        map.Add("", {condition.input});
        return AskOnce([map = std::move(map), kind = condition.kind] { return Ask(map, "", kind); });
    }

    BatchTest ActionTest(const StateCondition& condition) {
        const ActionMap* const map = library_.input_.Get(DeadActionMap);
        const ActionName name(condition.name);
        if (map == nullptr || !map->Has(name)) {
            return Refuse(Join({"unknown input action ", Quote(condition.name), ".",
                                map != nullptr ? SuggestNearest(condition.name, map->GetNames())
                                               : " Call MachineLibrary::UseActions."}));
        }
        return AskOnce([input = library_.input_, name, kind = condition.kind] {
            const ActionMap& actions = *input.Get(DeadActionMap);
            return actions.Has(name) && Ask(actions, name, kind);
        });
    }

    [[nodiscard]] BatchTest TimeTest(double seconds, StateIndex timed) const {
        const std::size_t level = graph_.states[timed].firstChild != 0 ? graph_.states[timed].depth : 0;
        return BatchTest::Of([seconds, level](const MachineBatch& batch) {
            const double latest = batch.now - seconds + static_cast<double>(batch.dt.GetSeconds()) * TimeTolerance;
            const double* const since = &batch.chunk.Since(level != 0 ? level : batch.depth, 0);
            SeatSet passed = 0;
            ForEachSeat(batch.seats, ~SeatSet{0},
                        [&](std::size_t seat) { passed |= SeatSet{since[seat] <= latest} << seat; });
            return passed;
        });
    }

    BatchTest NamedEventTest(const std::string& name) {
        const NamedEvents* const names = library_.events_.Get(
            "StateGraph::Build: the NamedEvents that was given to MachineLibrary::UseEvents has been destroyed. "
            "Keep it until the graphs are built.");
        if (names == nullptr) {
            return Refuse(Join({"unknown event ", Quote(name), ". Call MachineLibrary::UseEvents."}));
        }
        const NamedEvent* const declared = names->Find(name);
        if (declared == nullptr) {
            return Refuse(names->Unknown(name).ToString());
        }
        EventTest test = EventTest::Of<NamedEvent>([name](const NamedEvent& event) { return event.GetName() == name; });
        test.topic = TopicOf(name);
        return HeardTest(declared, test);
    }

    /// Conditions with one `source` share a record.
    BatchTest HeardTest(const void* source, const EventTest& event) {
        std::size_t number = 0;
        while (number < graph_.events.size() && eventSources_[number] != source) {
            ++number;
        }
        if (number == CompiledGraph::MaxEvents) {
            return Refuse("a machine has at most 64 different event conditions.");
        }
        if (number == graph_.events.size()) {
            eventSources_[number] = source;
            graph_.events.push_back(event);
        }
        return BatchTest::Of([number](const MachineBatch& batch) { return batch.chunk.heard[number]; });
    }

    BatchTest PlaceTestFor(const StateCondition& condition) {
        if (!library_.placeTest_) {
            return Refuse("the library does not know where entities are. Call MachineLibrary::UsePosition.");
        }
        const MachinePoint& low = condition.low;
        const MachinePoint& high = condition.high;
        if (condition.kind == Kind::Inside && !(low.x <= high.x && low.y <= high.y && low.z <= high.z)) {
            return Refuse("the box's low corner is not below its high corner.");
        }
        const LibraryEntries::Entry* const entry = FindEntry(LibraryEntries::Kind::Target, condition.name);
        return library_.placeTest_(condition, entry != nullptr ? entry->target : TargetFinder());
    }

    void Route() {
        // By priority, and on a tie as listed. An insertion sort will do for so few, and needs no <algorithm>.
        const std::vector<TransitionDefinition>& given = definition_.transitions;
        std::vector<std::uint16_t> order(given.size());
        for (std::size_t i = 0; i < order.size(); ++i) {
            std::size_t place = i;
            for (; place != 0 && given[order[place - 1]].priority < given[i].priority; --place) {
                order[place] = order[place - 1];
            }
            order[place] = static_cast<std::uint16_t>(i);
        }
        for (auto leaf = static_cast<StateIndex>(definition_.states.size()); leaf != 0; --leaf) {
            for (const std::uint16_t number : order) {
                const CompiledGraph::Transition& transition = graph_.transitions[number];
                // "From anywhere to Dead" must not restart Dead in every tick.
                const bool arrived =
                    graph_.IsWithin(leaf, transition.to) && !graph_.IsWithin(transition.from, transition.to);
                if (graph_.states[leaf].firstChild == 0 && graph_.IsWithin(leaf, transition.from) && !arrived) {
                    graph_.states[leaf].routes.push_back(number);
                }
            }
        }
    }

    CompiledGraph& graph_;
    const MachineDefinition& definition_;
    const MachineLibrary& library_;
    const void* eventSources_[CompiledGraph::MaxEvents] = {}; ///< One for each of the graph's `events`.
    DataError error_;
};

} // namespace troupe::detail
