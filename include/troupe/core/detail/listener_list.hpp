#pragma once

#include "../config.hpp"
#include "../entity_id.hpp"
#include "exchange.hpp"
#include "gate.hpp"
#include "heap.hpp"
#include "pinned.hpp"
#include "type_info.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

class ListenerList;

/// One callback, for an event or for a component observer.
struct Listener : Deferred {
    /// Who made it, where a snapshot must tell.
    enum class Role : std::uint8_t { Other, Keeper, Lifeline, Extension };

    /// The address of what `ListenerList::Add` was given.
    [[nodiscard]] void* Function() noexcept { return reinterpret_cast<std::byte*>(this) + functionAt; }

    /// Returns true to keep the argument from the listeners that follow.
    bool (*call)(Listener&, EntityId, void* argument) = nullptr;
    Listener* next = nullptr;
    Listener* previous = nullptr;
    ListenerList* list = nullptr; ///< Null once it has ended, if it is pinned.
    Listener** handle = nullptr;  ///< The pointer inside the Subscription, cleared when the listener ends.
    std::uint64_t serial = 0;     ///< Orders listeners across lists.
    const void* module = nullptr; ///< Where its code is.
    std::uint32_t pins = 0;       ///< Snapshots that keep it in memory after its end.
    bool cancelled = false;
    Role role : 2 = Role::Other;
    bool marked : 1 = false; ///< While a snapshot that has it is being restored.
    std::uint16_t functionAt = 0;
};

/// Listeners in the order of subscription. A cancelled one stays linked, doing nothing, while the gate is held;
/// so a delivery can walk the list without a copy.
class ListenerList : Pinned {
public:
    explicit ListenerList(Gate& gate, const Heap& heap, void (*onEmpty)(ListenerList&) noexcept = nullptr) noexcept
        : gate_(&gate), heap_(&heap), onEmpty_(onEmpty) {}

    [[nodiscard]] TROUPE_DETAIL_INLINE bool Empty() const noexcept { return first_ == nullptr; }
    [[nodiscard]] Listener* First() const noexcept { return first_; }
    void RequireThawed(const char* operation) const { gate_->RequireThawed(operation); }

    /// `callable(EntityId, void*)` returns whether to stop.
    template <class F>
    Listener& Add(F callable) {
        struct Node : Listener {
            explicit Node(F&& f) : function(static_cast<F&&>(f)) {}
            F function;
        };
        Node& made = *heap_->New<Node>(static_cast<F&&>(callable));
        Listener& listener = made;
        listener.functionAt = static_cast<std::uint16_t>(reinterpret_cast<std::byte*>(&made.function) -
                                                         reinterpret_cast<std::byte*>(&listener));
        listener.module = &thisModule;
        listener.call = [](Listener& self, EntityId id, void* argument) -> bool {
            const WatchedCall watched(self.list->gate_->calls);
            return static_cast<Node&>(self).function(id, argument);
        };
        listener.dispose = [](Deferred& self) noexcept {
            Node& node = static_cast<Node&>(self);
            const Heap& heap = *node.list->heap_; // the list may go with its last listener
            if (Unlink(node)) {
                heap.Delete(&node);
            }
        };
        Link(listener);
        return listener;
    }

    /// Calls those that were present at the start. The caller holds the gate.
    TROUPE_DETAIL_INLINE void Call(EntityId id, void* argument) const {
        const Listener* const last = last_;
        Listener* listener = first_;
        if (listener != nullptr) {
            // Most lists are short and few listeners stop an event, so the end is tested first.
            for (;; listener = listener->next) {
                const bool stopped = listener->call(*listener, id, argument);
                if (listener == last || TROUPE_DETAIL_RARELY(stopped)) {
                    break;
                }
            }
        }
    }

    /// A delivery that cannot be stopped, and that one of its own listeners may finish.
    struct Walk {
        void Finish(EntityId id, void* argument);

        Listener* next = nullptr;
        const Listener* last = nullptr;
    };

    [[nodiscard]] Walk BeginWalk() const noexcept { return {first_, last_}; }

    static void Cancel(Listener& listener) noexcept {
        if (listener.cancelled) {
            return;
        }
        listener.cancelled = true;
        listener.call = &Deaf;
        if (listener.handle != nullptr) {
            *listener.handle = nullptr;
        }
        listener.list->gate_->Dispose(listener);
    }

    /// The caller holds the gate.
    void CancelAll() const noexcept;

    /// Returns whether there were any. The caller holds the gate.
    bool CancelThoseOf(const void* module) const noexcept;

private:
    friend class ListenerPins;

    static bool Deaf(Listener& /*self*/, EntityId /*id*/, void* /*argument*/) { return false; }

    void Link(Listener& listener) noexcept {
        listener.list = this;
        listener.previous = last_;
        listener.next = nullptr;
        (last_ != nullptr ? last_->next : first_) = &listener;
        last_ = &listener;
    }

    /// Returns whether it is to be deleted.
    static bool Unlink(Listener& listener) noexcept {
        ListenerList& list = *Exchange(listener.list, nullptr);
        (listener.previous != nullptr ? listener.previous->next : list.first_) = listener.next;
        (listener.next != nullptr ? listener.next->previous : list.last_) = listener.previous;
        if (list.Empty() && list.onEmpty_ != nullptr) {
            list.onEmpty_(list);
        }
        return listener.pins == 0;
    }

    Listener* first_ = nullptr;
    Listener* last_ = nullptr;
    Gate* gate_;
    const Heap* heap_;
    void (*onEmpty_)(ListenerList&) noexcept;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "listener_list.ipp"
#endif
