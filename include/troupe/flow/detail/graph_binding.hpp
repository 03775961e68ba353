#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/exchange.hpp"
#include "../../core/detail/owning_list.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "../state_graph.hpp"
#include "compiled_graph.hpp"
#include "graph_access.hpp"
#include "machine_batch.hpp"
#include "machine_chunk.hpp"
#include "machine_code.hpp"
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
    GraphBinding(Scene& owner, const StateGraph& bound)
        : scene(owner), graph(&GraphAccess::Of(bound)), kept_(bound), subscriptions_(HeapOf(owner)),
          chunks_(HeapOf(owner)), roomy_(HeapOf(owner)) {}

    void Start(EntityId id, MachineState& machine) {
        if (roomy_.Empty()) {
            roomy_.MakeRoom(chunks_.Size() + 1); // so that Stop cannot fail
            roomy_.Push(&chunks_.Emplace(graph->states.size(), graph->events.size(), graph->depth, HeapOf(scene)));
        }
        MachineChunk& chunk = *roomy_[roomy_.Size() - 1];
        ++users;
        machine.binding = this;
        machine.chunk = &chunk;
        machine.seat = static_cast<std::uint8_t>(std::countr_one(chunk.taken));
        chunk.ids[machine.seat] = id;
        chunk.machines[machine.seat] = &machine;
        chunk.taken |= machine.Bit();
        chunk.awake |= machine.Bit();
        if (~chunk.taken == 0) {
            roomy_.Pop();
        }
        Aim(machine, graph->states[0].firstChild);
        Travel(machine, {});
    }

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
        if (~chunk.taken == 0) {
            roomy_.Push(&chunk);
        }
        chunk.taken &= ~machine.Bit();
        chunk.diverted &= ~machine.Bit();
        chunk.chosen[machine.seat] = 0;
        Forget(chunk, machine.Bit());
        machine = MachineState();
        --users;
    }

    /// Its time stands still while it is not.
    void SetAwake(const MachineState& machine, bool awake) const noexcept {
        if (IsAwake(machine) != awake) {
            machine.chunk->awake ^= machine.Bit();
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
        now_ += static_cast<double>(dt.GetSeconds());
        for (std::size_t i = 0; i < chunks_.Size(); ++i) {
            if (i + 2 < chunks_.Size()) {
                chunks_[i + 2].PrefetchMembers();
                chunks_[i + 1].PrefetchArrays();
            }
            Tick(chunks_[i], dt);
        }
    }

    /// Notes an event for one machine, or for all if `only` is null.
    void Hear(std::size_t condition, const void* event, const MachineState* only) const {
        for (std::size_t i = 0; i < (only != nullptr ? 1 : chunks_.Size()); ++i) {
            MachineChunk& chunk = only != nullptr ? *only->chunk : chunks_[i];
            ForEachSeat(only != nullptr ? only->Bit() : chunk.awake, chunk.awake, [&](std::size_t seat) {
                if (graph->events[condition].accepts(scene.GetEntity(chunk.ids[seat]), event)) {
                    chunk.heard[condition] |= (SeatSet{1} << seat) & chunk.taken;
                }
            });
        }
    }

    /// Subscribes for each of the graph's event conditions, in place of any earlier listeners.
    void Listen(MachineFinder find) {
        subscriptions_.Clear();
        for (std::size_t number = 0; number < graph->events.size(); ++number) {
            const auto hear = [this, number, find](EntityId target, const void* event) {
                const MachineState* const machine = target ? find(scene, target) : nullptr;
                if (!target || (machine != nullptr && machine->binding == this)) {
                    Hear(number, event, machine);
                }
            };
            subscriptions_.Emplace(graph->events[number].subscribe(scene.GetEvents(), EventTest::Sink(hear)));
        }
    }

    Scene& scene;
    const CompiledGraph* const graph;
    std::size_t users = 0;

private:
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
            }
        }
        ForEachSeat(alone, chunk.awake, [&](std::size_t seat) { TickAlone(*chunk.machines[seat], dt); });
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
    OwningList<Subscription> subscriptions_;
    OwningList<MachineChunk> chunks_;
    Buffer<MachineChunk*> roomy_; ///< Those with a free seat.
    double now_ = 0;
};

} // namespace troupe::detail
