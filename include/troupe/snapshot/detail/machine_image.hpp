#pragma once

#include "../../flow/detail/binding_table.hpp"
#include "../../flow/detail/machine_runner.hpp"
#include "../../scene/detail/script_type.hpp"

#include <cstdint>
#include <vector>

namespace troupe::detail {

/// The machines of one graph in one scene, as values: all that is not in their scripts' own `MachineState`.
struct GraphImage {
    struct Seat {
        EntityId id;
        std::uint32_t number = 0; ///< Across the chunks.
        StateIndex chosen = 0;
        std::uint64_t heard = 0; ///< A bit for each event condition.
    };

    explicit GraphImage(const StateGraph& of) noexcept : graph(of) {}

    explicit GraphImage(GraphBinding& binding)
        : graph(binding.GetGraph()), clock(binding.Clock()), chunks(binding.Chunks().All().Size()) {
        for (const MachineChunk* const chunk : binding.Chunks().Roomy()) {
            roomy.push_back(static_cast<std::uint32_t>(chunk->number));
        }
        for (MachineChunk* const chunk : binding.Chunks().All()) {
            ForEachSeat(chunk->taken, chunk->taken, [&](std::size_t at) {
                Seat& seat = seats.emplace_back(
                    Seat{chunk->ids[at], static_cast<std::uint32_t>(chunk->number * MachineChunk::Seats + at),
                         chunk->chosen[at]});
                for (std::size_t event = 0; event < chunk->heard.Size(); ++event) {
                    seat.heard |= (chunk->heard[event] >> at & 1U) << event;
                }
                for (std::size_t level = 1; level <= binding.graph->depth; ++level) {
                    since.push_back(chunk->Since(level, at));
                }
            });
        }
        binding.ForEachListener([this](const Listener& listener) { serials.push_back(listener.serial); });
    }

    /// Binds the graph, which has no binding, and seats its machines as their scripts' states say. No action runs.
    GraphBinding& Restore(Scene& scene, const ScriptType& type) const {
        const MachineClass& machines = *type.hooks->machine;
        GraphBinding& binding = machines.runner(scene, true)->Bind(machines.code(), graph);
        ChunkList& list = binding.Chunks();
        binding.Clock() = clock;
        while (list.All().Size() < chunks) {
            list.AddChunk(*binding.graph);
        }
        const double* began = since.data();
        for (const Seat& seat : seats) {
            MachineState& machine = machines.state(type.Find(seat.id.GetIndex()));
            MachineChunk& chunk = *list.All()[seat.number / MachineChunk::Seats];
            binding.Seat(seat.id, machine, chunk, static_cast<std::uint8_t>(seat.number % MachineChunk::Seats),
                         scene.GetEntity(seat.id).IsEnabled());
            chunk.inState[machine.current] |= machine.Bit();
            chunk.chosen[machine.seat] = seat.chosen;
            chunk.diverted |= seat.chosen != 0 || machine.goal != 0 || machine.requestCount != 0 ? machine.Bit() : 0;
            for (std::size_t event = 0; event < chunk.heard.Size(); ++event) {
                chunk.heard[event] |= (seat.heard >> event & 1U) << machine.seat;
            }
            for (std::size_t level = 1; level <= binding.graph->depth; ++level) {
                chunk.Since(level, machine.seat) = *began++;
            }
        }
        list.Roomy().Truncate();
        for (const std::uint32_t number : roomy) {
            list.Roomy().Push(list.All()[number]);
        }
        std::size_t next = 0;
        binding.ForEachListener(
            [&](Listener& listener) { listener.serial = next < serials.size() ? serials[next++] : listener.serial; });
        return binding;
    }

    StateGraph graph;
    double clock = 0;
    std::size_t chunks = 0;
    std::vector<std::uint32_t> roomy; ///< See `ChunkList::Roomy`.
    std::vector<Seat> seats;
    std::vector<double> since;          ///< For each seat, a value for each level of the graph.
    std::vector<std::uint64_t> serials; ///< Of the listeners.
};

/// The machines of one class in one scene.
struct MachineImage {
    MachineImage(const ScriptType& of, const MachineRunner& runner)
        : type(&of), oversized(runner.Bindings().roster.oversized) {
        for (GraphBinding* const binding : runner.Bindings().All()) {
            graphs.emplace_back(*binding);
        }
    }

    void Restore(Scene& scene) const {
        for (const GraphImage& graph : graphs) {
            graph.Restore(scene, *type);
        }
        type->hooks->machine->runner(scene, true)->Bindings().roster.oversized = oversized;
    }

    const ScriptType* type;
    bool oversized;
    std::vector<GraphImage> graphs;
};

} // namespace troupe::detail
