#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/exchange.hpp"
#include "../../core/detail/finally.hpp"
#include "../../core/detail/pinned.hpp"
#include "binding_roster.hpp"
#include "event_audience.hpp"
#include "graph_binding.hpp"
#include "keyed_list.hpp"
#include "ring.hpp"

#include <cstddef>

namespace troupe::detail {

/// Owns a scene's bindings, which it numbers in the order they were added, and the audiences of their conditions.
class BindingTable : Pinned {
public:
    explicit BindingTable(const Heap& heap) noexcept : roster(heap), bindings_(heap), audiences_(heap) {}

    ~BindingTable() {
        for (GraphBinding* const binding : All()) {
            GetHeap().Delete(binding);
        }
        for (EventAudience* const audience : audiences_.All()) {
            GetHeap().Delete(audience);
        }
    }

    [[nodiscard]] const Heap& GetHeap() const noexcept { return All().GetHeap(); }
    [[nodiscard]] const Buffer<GraphBinding*>& All() const noexcept { return bindings_.All(); }

    /// Null if the graph has none.
    [[nodiscard]] GraphBinding* Find(const CompiledGraph& graph) noexcept {
        return bindings_.Find(GraphBinding::KeyOf(graph));
    }

    /// The graph must have none. No binding is added if this throws.
    GraphBinding& Add(Scene& scene, const StateGraph& graph) {
        bindings_.MakeRoom();
        for (NumberSet& awake : roster.awake) {
            awake.MakeRoomFor(All().Size());
        }
        Ring added;
        const Finally undo([&] { DeleteAll(added); });
        GraphBinding& binding = *GetHeap().New<GraphBinding>(scene, graph, roster);
        added.Append(binding);
        for (const EventTest& event : binding.graph->events) {
            AssureAudience(event).Admit(binding.AddEar(), event, scene.GetEvents());
        }
        binding.Unlink();
        binding.number = All().Size();
        bindings_.Add(binding);
        ++roster.unused;
        return binding;
    }

    /// The caller holds the registry's deferral.
    void Tick(Phase phase, Timestep dt) {
        const NumberSet& awake = roster.AwakeIn(phase);
        for (std::size_t i = awake.Next(0); i != NumberSet::NoMore;) {
            All()[i]->Tick(dt);
            i = i + 1 != All().Size() ? awake.Next(i + 1) : NumberSet::NoMore;
        }
    }

    /// Gives back what machines that have gone left behind, once that is enough to pay for the search.
    void Tidy() noexcept {
        if (roster.unused > SpareBindings && roster.unused * 2 >= All().Size()) {
            DropUnused();
        }
        if (Exchange(roster.oversized, false)) {
            for (GraphBinding* const binding : All()) {
                binding->ShrinkIfOversized();
            }
        }
    }

    /// Deletes every binding, with no word to their machines.
    void Clear() noexcept { Drop(true); }

    /// Deletes the bindings that no machine uses, and the audiences that this leaves empty.
    void DropUnused() noexcept { Drop(false); }

    /// Has every listener run this module's code.
    void TakeOver() const noexcept {
        for (const GraphBinding* const binding : All()) {
            binding->TakeOver();
        }
        for (EventAudience* const audience : audiences_.All()) {
            audience->TakeOver();
        }
    }

    BindingRoster roster;

private:
    /// Kept though unused, or a graph whose entities come and go would be bound again and again.
    static constexpr std::size_t SpareBindings = 16;

    EventAudience& AssureAudience(const EventTest& event) {
        EventAudience* audience = audiences_.Find(EventAudience::KeyOf(event));
        if (audience == nullptr) {
            audiences_.MakeRoom();
            audience = GetHeap().New<EventAudience>(event);
            audiences_.Add(*audience);
        }
        return *audience;
    }

    void Drop(bool all) noexcept {
        Ring unused; // set aside first, since captures' destructors will run
        bindings_.EraseIf([&unused, all](GraphBinding* binding) {
            const bool goes = all || binding->IsUnused();
            if (goes) {
                unused.Append(*binding);
            }
            return goes;
        });
        roster.unused = 0;
        for (NumberSet& awake : roster.awake) {
            awake.Reset(All().Size());
        }
        for (std::size_t i = 0; i < All().Size(); ++i) {
            All()[i]->number = i;
            All()[i]->NoteAwake();
        }
        DeleteAll(unused);
        audiences_.EraseIf([this](EventAudience* audience) {
            const bool empty = audience->IsEmpty();
            if (empty) {
                GetHeap().Delete(audience);
            }
            return empty;
        });
    }

    void DeleteAll(Ring& bindings) const noexcept {
        while (!bindings.IsAlone()) {
            GetHeap().Delete(static_cast<GraphBinding*>(&bindings.Next()));
        }
    }

    KeyedList<GraphBinding> bindings_;
    KeyedList<EventAudience> audiences_;
};

} // namespace troupe::detail
