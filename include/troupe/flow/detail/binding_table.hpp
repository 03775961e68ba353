#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/exchange.hpp"
#include "../../core/detail/finally.hpp"
#include "../../core/detail/pinned.hpp"
#include "graph_binding.hpp"
#include "ring.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Owns a scene's bindings, lists them in the order they were added, and finds them by graph. With `std::list` and
/// `std::unordered_map`, this would be the slowest part of the layer to compile.
class BindingTable : Pinned {
public:
    explicit BindingTable(const Heap& heap) noexcept : index_(heap) {}
    ~BindingTable() { DeleteAll(list_); }

    [[nodiscard]] const Heap& GetHeap() const noexcept { return index_.GetHeap(); }
    [[nodiscard]] std::size_t Size() const noexcept { return size_; }

    /// Null if the graph has none.
    [[nodiscard]] GraphBinding* Find(const CompiledGraph& graph) noexcept {
        return size_ != 0 ? SlotFor(&graph) : nullptr;
    }

    /// The graph must have none. Nothing is added if this throws.
    GraphBinding& Add(Scene& scene, const StateGraph& graph, MachineFinder find) {
        if (index_.Size() < 2 * (size_ + 1)) {
            index_.Resize(index_.Empty() ? 8 : 2 * index_.Size());
            Reindex();
        }
        Ring added;
        const Finally undo([&] { DeleteAll(added); });
        GraphBinding& binding = *index_.GetHeap().New<GraphBinding>(scene, graph);
        added.Append(binding);
        binding.Listen(find);
        list_.Append(binding);
        SlotFor(binding.graph) = &binding;
        ++size_;
        return binding;
    }

    /// Also visits those that are added meanwhile.
    template <class Visit>
    void ForEach(const Visit& visit) {
        for (Ring* at = &list_.Next(); at != &list_; at = &at->Next()) {
            visit(static_cast<GraphBinding&>(*at));
        }
    }

    /// Deletes the bindings that no machine uses.
    void DropUnused() noexcept {
        Ring unused; // set aside first, since captures' destructors will run
        for (Ring* at = &list_.Next(); at != &list_;) {
            if (auto& binding = static_cast<GraphBinding&>(*Exchange(at, &at->Next())); binding.users == 0) {
                unused.Append(binding);
                --size_;
            }
        }
        Reindex();
        DeleteAll(unused);
    }

private:
    /// The slot that holds the graph's binding, or else the empty one where that belongs.
    GraphBinding*& SlotFor(const CompiledGraph* graph) noexcept {
        const std::size_t mask = index_.Size() - 1;
        const std::uint64_t address = reinterpret_cast<std::uintptr_t>(graph);
        std::size_t slot = static_cast<std::uint32_t>(address * 0x9E3779B97F4A7C15U >> 32U) & mask;
        while (index_[slot] != nullptr && index_[slot]->graph != graph) {
            slot = (slot + 1) & mask;
        }
        return index_[slot];
    }

    void Reindex() noexcept {
        for (GraphBinding*& slot : index_) {
            slot = nullptr;
        }
        ForEach([this](GraphBinding& binding) { SlotFor(binding.graph) = &binding; });
    }

    void DeleteAll(Ring& list) const noexcept {
        while (!list.IsAlone()) {
            index_.GetHeap().Delete(static_cast<GraphBinding*>(&list.Next()));
        }
    }

    Ring list_;
    Buffer<GraphBinding*> index_; ///< Open addressing. Its size is a power of two, and at least twice `size_`.
    std::size_t size_ = 0;
};

} // namespace troupe::detail
