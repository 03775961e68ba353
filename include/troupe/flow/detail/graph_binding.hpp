#pragma once

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/owning_list.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "../state_graph.hpp"
#include "binding_roster.hpp"
#include "chunk_list.hpp"
#include "compiled_graph.hpp"
#include "event_audience.hpp"
#include "graph_access.hpp"
#include "keyed_list.hpp"
#include "machine_batch.hpp"
#include "machine_chunk.hpp"
#include "machine_state.hpp"
#include "ring.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A graph in one scene. It takes that graph's machines from state to state.
///
/// Any action may destroy the entity, which stops the machine in the middle of whatever it was doing; or may throw,
/// and the next tick then completes the transition. So each step is noted in the machine before its action runs.
class GraphBinding : public Ring {
public:
    GraphBinding(Scene& owner, const StateGraph& bound, BindingRoster& roster)
        : scene(owner), graph(&GraphAccess::Of(bound)), kept_(bound), roster_(roster), ears_(HeapOf(owner)),
          chunks_(HeapOf(owner)) {}

    [[nodiscard]] static ListKey KeyOf(const CompiledGraph& of) noexcept {
        return {reinterpret_cast<std::uintptr_t>(&of)};
    }
    [[nodiscard]] ListKey GetKey() const noexcept { return KeyOf(*graph); }

    /// Call once for each of the graph's event conditions, in order.
    EventAudience::Member& AddEar() { return ears_.Emplace(*this, ears_.Size()); }

    void Start(EntityId id, MachineState& machine) {
        MachineChunk& chunk = chunks_.AssureRoom(*graph);
        Seat(id, machine, chunk, static_cast<std::uint8_t>(std::countr_one(chunk.taken)), true);
        Aim(machine, graph->states[0].firstChild);
        Travel(machine, {});
    }

    /// Gives a machine a free seat, and runs no action.
    void Seat(EntityId id, MachineState& machine, MachineChunk& chunk, std::uint8_t seat, bool awake) {
        ListenAt(chunk, seat, id);
        roster_.unused -= IsUnused() ? 1U : 0U;
        machine.binding = this;
        machine.chunk = &chunk;
        machine.seat = seat;
        chunk.ids[seat] = id;
        chunk.machines[seat] = &machine;
        chunks_.Take(chunk, machine.Bit());
        awake ? Switch(machine) : void();
    }

    /// `Stop`, with no action.
    void Unseat(MachineState& machine) noexcept {
        MoveTo(machine, 0);
        Stop(machine);
    }

    /// Calls `visit(listener)` for each listener of its conditions, in an order that depends only on its seats.
    template <class Visit>
    void ForEachListener(const Visit& visit) const {
        const auto ifActive = [&visit](const Subscription& held) {
            held.IsActive() ? visit(*ListenerIn(held)) : void();
        };
        for (const Ear* const ear : ears_) {
            ifActive(ear->GetListener());
        }
        for (const MachineChunk* const chunk : chunks_.All()) {
            for (const Subscription* const held : chunk->listeners) {
                ifActive(*held);
            }
        }
    }

    [[nodiscard]] const StateGraph& GetGraph() const noexcept { return kept_; }

    [[nodiscard]] ChunkList& Chunks() noexcept { return chunks_; }

    /// The sum of its ticks.
    [[nodiscard]] double& Clock() noexcept { return now_; }

    void Stop(MachineState& machine) noexcept {
        MachineChunk& chunk = *machine.chunk;
        SetAwake(machine, false);
        machine.binding = nullptr;
        chunk.inState[machine.current] &= ~machine.Bit();
        if (machine.stopping) {
            machine.current = graph->states[machine.current].parent;
        }
        for (; machine.current != 0; machine.current = graph->states[machine.current].parent) {
            Act(graph->states[machine.current].stop, machine, {});
        }
        for (std::size_t i = machine.seat * ears_.Size(), end = Lesser(i + ears_.Size(), chunk.listeners.Size());
             i < end; ++i) {
            chunk.listeners[i].Cancel();
        }
        chunks_.Vacate(chunk, machine.Bit());
        chunk.diverted &= ~machine.Bit();
        chunk.chosen[machine.seat] = 0;
        Forget(chunk, machine.Bit());
        machine = MachineState();
        roster_.unused += IsUnused() ? 1U : 0U;
        roster_.oversized = roster_.oversized || chunks_.IsOversized();
    }

    /// Its time stands still while it is not.
    void SetAwake(const MachineState& machine, bool awake) noexcept {
        if (IsAwake(machine) != awake) {
            Switch(machine);
            for (std::size_t level = 1; level <= graph->depth; ++level) {
                machine.chunk->Since(level, machine.seat) += awake ? now_ : -now_;
            }
        }
    }

    /// Static, since a machine has no binding while its last stop actions run.
    [[nodiscard]] static double TimeInState(const CompiledGraph& of, const MachineState& machine) noexcept {
        const std::size_t level = of.states[machine.current].depth;
        return level != 0 ? ClockOf(machine) - machine.chunk->Since(level, machine.seat) : 0;
    }

    /// The caller holds the registry's deferral.
    void Tick(Timestep dt) {
        ++WorldOf(scene.GetRegistry()).work.steps;
        now_ += static_cast<double>(dt.GetSeconds());
        chunks_.ForEachAwake([this, dt](MachineChunk& chunk) { Tick(chunk, dt); });
    }

    [[nodiscard]] bool IsUnused() const noexcept { return chunks_.IsEmpty(); }

    /// Tells the roster and the audiences whether any of its machines is enabled.
    void NoteAwake() const noexcept {
        roster_.AwakeIn(graph->definition.phase).Set(number, chunks_.IsAwake());
        for (Ear* const ear : ears_) {
            ear->SetAwake(chunks_.IsAwake());
        }
    }

    void ShrinkIfOversized() noexcept {
        if (chunks_.IsOversized()) {
            chunks_.Shrink();
        }
    }

    /// Has its listeners run this module's code.
    void TakeOver() const noexcept {
        for (Ear* const ear : ears_) {
            ear->hear = &Hear;
        }
    }

    Scene& scene;
    const CompiledGraph* const graph;
    std::size_t number = 0; ///< Its place in its table.

private:
    struct Ear : EventAudience::Member {
        Ear(const GraphBinding& owner, std::size_t ofCondition) noexcept : binding(owner), condition(ofCondition) {
            hear = &Hear;
        }

        const GraphBinding& binding;
        std::size_t condition;
    };

    /// Notes an event for the machine of `target`, or for all if that is null.
    static void Hear(EventSink& sink, EntityId target, const void* event) {
        const Ear& ear = static_cast<Ear&>(sink);
        const GraphBinding& self = ear.binding;
        const EventTest& test = self.graph->events[ear.condition];
        ++WorldOf(self.scene.GetRegistry()).work.steps;
        const auto note = [&](MachineChunk& chunk, SeatSet seats) {
            ForEachSeat(seats, chunk.awake, [&](std::size_t seat) {
                if (test.accepts(self.scene.GetEntity(chunk.ids[seat]), event)) {
                    chunk.heard[ear.condition] |= (SeatSet{1} << seat) & chunk.taken;
                }
            });
        };
        if (!target) {
            self.chunks_.ForEachAwake([&note](MachineChunk& chunk) { note(chunk, chunk.awake); });
        } else if (const MachineState* const machine = self.roster_.find(self.scene, target);
                   machine != nullptr && machine->binding == &self) {
            note(*machine->chunk, machine->Bit());
        }
    }

    /// Gives a seat a listener for each condition that has no general one. Any that a failure leaves find no machine.
    void ListenAt(MachineChunk& chunk, std::size_t seat, EntityId id) const {
        for (Ear* const ear : ears_) {
            if (ear->Shares()) {
                const std::size_t place = seat * ears_.Size() + ear->condition;
                while (chunk.listeners.Size() <= place) {
                    (void)chunk.listeners.Emplace();
                }
                chunk.listeners[place] = graph->events[ear->condition].subscribe(scene.GetEvents(), id, *ear);
            }
        }
    }

    void Switch(const MachineState& machine) noexcept {
        if (chunks_.Switch(*machine.chunk, machine.Bit())) {
            NoteAwake();
        }
    }

    [[nodiscard]] static bool IsAwake(const MachineState& machine) noexcept {
        return (machine.chunk->awake & machine.Bit()) != 0;
    }

    [[nodiscard]] static double ClockOf(const MachineState& machine) noexcept {
        return IsAwake(machine) ? machine.binding->now_ : 0;
    }

    static void Forget(MachineChunk& chunk, SeatSet seats) noexcept {
        for (SeatSet& heard : chunk.heard) {
            heard &= ~seats;
        }
    }

    void Tick(MachineChunk& chunk, Timestep dt) {
        SeatSet alone = chunk.awake & chunk.diverted;
        SeatSet left = chunk.awake & ~alone;
        for (std::size_t state = 1; left != 0 && state < graph->states.size(); ++state) {
            if (const SeatSet seats = chunk.inState[state] & left & chunk.awake; seats != 0) {
                left &= ~seats;
                alone |= TickTogether(graph->states[state], chunk, seats, dt);
            } else if (TROUPE_DETAIL_RARELY(state % 16 == 0)) {
                state = NextStateOf(chunk, left, state) - 1;
            }
        }
        ForEachSeat(alone, chunk.awake, [&](std::size_t seat) { TickAlone(*chunk.machines[seat], dt); });
    }

    /// The lowest state beyond `after` that one of these seats is in, or else the number of states.
    [[nodiscard]] TROUPE_DETAIL_NOINLINE std::size_t NextStateOf(const MachineChunk& chunk, SeatSet seats,
                                                                 std::size_t after) const noexcept {
        std::size_t next = graph->states.size();
        ForEachSeat(seats, chunk.awake, [&](std::size_t seat) {
            const std::size_t state = chunk.machines[seat]->current;
            next = state > after ? Lesser(next, state) : next;
        });
        return next;
    }

    /// Returns those that are to leave the state, which have not had their tick.
    SeatSet TickTogether(const CompiledGraph::State& state, MachineChunk& chunk, SeatSet seats, Timestep dt) {
        MachineBatch batch{scene, chunk, chunk.ids, seats, chunk.awake, dt, now_, state.depth};
        SeatSet staying = seats;
        for (const std::uint16_t route : state.routes) {
            const CompiledGraph::Transition& transition = graph->transitions[route];
            batch.seats = staying;
            for (const CompiledGraph::Test& test : transition.tests) {
                if (batch.seats != 0) {
                    batch.seats &= test.wanted ? test.run(batch) : ~test.run(batch);
                }
            }
            batch.seats &= chunk.awake;
            if (batch.seats == 0) {
                continue;
            }
            staying &= ~batch.seats;
            chunk.diverted |= batch.seats;
            Forget(chunk, batch.seats); // now, since a later condition may throw
            ForEachSeat(batch.seats, batch.seats, [&](std::size_t seat) {
                chunk.chosen[seat] = transition.to;
                TROUPE_DETAIL_PREFETCH(chunk.machines[seat]);
            });
        }
        Forget(chunk, staying & chunk.awake);
        batch.seats = staying;
        RunTickActions(state, batch);
        return seats & ~staying;
    }

    /// One tick for a machine that is diverted.
    void TickAlone(MachineState& machine, Timestep dt) {
        if (const StateIndex chosen = Exchange(machine.chunk->chosen[machine.seat], 0); chosen != 0) {
            Aim(machine, chosen);
        } else if (machine.goal == 0) {
            Aim(machine, machine.requests[0]);
            --machine.requestCount;
            for (std::size_t i = 0; i < machine.requestCount; ++i) {
                machine.requests[i] = machine.requests[i + 1];
            }
        }
        Travel(machine, dt);
        if (machine.binding != nullptr) {
            MachineChunk& chunk = *machine.chunk;
            RunTickActions(graph->states[machine.current], {scene, chunk, chunk.ids, machine.Bit(), chunk.awake, dt});
        }
    }

    void Aim(MachineState& machine, StateIndex goal) const noexcept {
        machine.goal = goal;
        machine.chunk->diverted |= machine.Bit();
        machine.pivot = graph->states[goal].parent;
        while (machine.pivot != 0 && !graph->IsWithin(machine.current, machine.pivot)) {
            machine.pivot = graph->states[machine.pivot].parent;
        }
    }

    /// Start and stop actions run for a disabled machine too.
    void Act(const BatchAction& action, const MachineState& machine, Timestep dt) const {
        if (action) {
            const SeatSet seat = machine.Bit();
            action({scene, *machine.chunk, machine.chunk->ids, seat, seat, dt});
        }
    }

    void RunTickActions(const CompiledGraph::State& innermost, const MachineBatch& batch) const {
        for (std::size_t level = 0; level < innermost.depth; ++level) {
            if (const BatchAction& action = graph->states[innermost.path[level]].tick) {
                action(batch);
            }
        }
    }

    static void MoveTo(MachineState& machine, StateIndex state) noexcept {
        machine.chunk->inState[machine.current] &= ~machine.Bit();
        machine.chunk->inState[state] |= machine.Bit();
        machine.current = state;
        machine.stopping = false;
    }

    void Travel(MachineState& machine, Timestep dt) {
        while (machine.binding != nullptr && machine.current != machine.pivot) {
            const CompiledGraph::State& state = graph->states[machine.current];
            if (state.stop && !Exchange(machine.stopping, true)) {
                Act(state.stop, machine, dt);
            } else {
                MoveTo(machine, state.parent);
            }
        }
        while (machine.binding != nullptr && graph->states[machine.current].firstChild != 0) {
            const CompiledGraph::State& state = graph->states[machine.current];
            const CompiledGraph::State& goal = graph->states[machine.goal];
            machine.pivot = state.depth < goal.depth ? goal.path[state.depth] : state.firstChild;
            MoveTo(machine, machine.pivot);
            machine.chunk->Since(state.depth + 1, machine.seat) = ClockOf(machine);
            Act(graph->states[machine.pivot].start, machine, dt);
        }
        machine.goal = 0;
        if (machine.binding != nullptr && machine.requestCount == 0) {
            machine.chunk->diverted &= ~machine.Bit();
        }
    }

    StateGraph kept_;
    BindingRoster& roster_;
    OwningList<Ear> ears_;
    ChunkList chunks_;
    double now_ = 0;
};

} // namespace troupe::detail
