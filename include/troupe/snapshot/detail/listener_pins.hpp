#pragma once

#include "../../core/detail/listener_list.hpp"
#include "../../core/detail/lists.hpp"
#include "../../events/event_channel.hpp"

#include <vector>

namespace troupe::detail {

/// A listener that is kept in memory, with what it needs to listen again after it has ended.
struct PinnedListener {
    Listener* listener;
    decltype(Listener::call) call;
    ListenerList* general; ///< Null if it is addressed.
    AddressBook::Address address;
};

/// Brings listeners back, in their old order. Their closures are shared with the snapshots, and never copied.
class ListenerPins {
public:
    /// For one that is active.
    [[nodiscard]] static PinnedListener Pin(Listener& listener) noexcept {
        ++listener.pins;
        return {&listener, listener.call, IsAddressed(*listener.list) ? nullptr : listener.list, AddressOf(listener)};
    }

    /// This may be the end of its closure.
    static void Unpin(const EventChannel& events, Listener& listener) noexcept {
        if (--listener.pins == 0 && listener.list == nullptr) {
            ListenerList last(*events.gate_, events.heap_);
            last.Link(listener);
            listener.dispose(listener);
        }
    }

    /// Has it listen again, with no handle, and returns true; unless it still does. The gate must have opened since it
    /// ended, and `Reorder` must follow.
    static bool Revive(EventChannel& events, const PinnedListener& pinned) {
        Listener& listener = *pinned.listener;
        if (!listener.cancelled) {
            return false;
        }
        ListenerList& list = pinned.general != nullptr
                                 ? *pinned.general
                                 : events.addresses_.Assure(
                                       pinned.address.id, const_cast<EventType&>(*pinned.address.type), *events.gate_);
        listener.call = pinned.call;
        listener.cancelled = false;
        listener.handle = nullptr;

        list.Link(listener);
        return true;
    }

    /// Gives a listener a turn after all that there are. `Reorder` must follow.
    static void MoveLast(EventChannel& events, Listener& listener) noexcept { listener.serial = events.nextSerial_++; }

    /// Rises with each new listener.
    [[nodiscard]] static std::uint64_t NextSerial(const EventChannel& events) noexcept { return events.nextSerial_; }

    /// Puts each list in the order of its serials.
    static void Reorder(const EventChannel& events, std::vector<Listener*>& scratch) {
        events.ForEachList([&scratch](const ListenerList& seen) {
            const Listener* at = seen.First();
            while (at != nullptr && at->next != nullptr && at->serial < at->next->serial) {
                at = at->next;
            }
            if (at != nullptr && at->next != nullptr) {
                Sort(*at->list, scratch);
            }
        });
    }

    /// Calls `visit(listener)` for each that is active. It may cancel any, if the caller holds the gate.
    template <class Visit>
    static void ForEach(const EventChannel& events, const Visit& visit) {
        events.ForEachList([&visit](const ListenerList& list) { ForEach(list, visit); });
    }

    template <class Visit>
    static void ForEach(const ListenerList& list, const Visit& visit) {
        for (Listener* listener = list.First(); listener != nullptr; listener = listener->next) {
            listener->cancelled ? void() : visit(*listener);
        }
    }

    /// The entity that an active listener is addressed to, or null.
    [[nodiscard]] static EntityId EntityOf(const Listener& listener) noexcept {
        const EntityId id = AddressOf(listener).id;
        return IsTopic(id) ? EntityId() : id;
    }

    /// The type of event that an active listener hears.
    [[nodiscard]] static const TypeInfo& EventOf(const EventChannel& events, const Listener& listener) noexcept {
        const EventType* type = AddressOf(listener).type;
        for (std::size_t i = 0; type == nullptr; ++i) {
            type = &events.typeList_[i].listeners == listener.list ? &events.typeList_[i] : nullptr;
        }
        return *type->users[0].info;
    }

    /// Has a pinned listener hear nothing, or hear again.
    static void SetDeaf(const PinnedListener& pinned, bool deaf) noexcept {
        pinned.listener->call = deaf || pinned.listener->cancelled ? &ListenerList::Deaf : pinned.call;
    }

private:
    [[nodiscard]] static bool IsAddressed(const ListenerList& list) noexcept { return list.onEmpty_ != nullptr; }

    [[nodiscard]] static AddressBook::Address AddressOf(const Listener& listener) noexcept {
        return IsAddressed(*listener.list) ? AddressBook::AddressOf(*listener.list) : AddressBook::Address{};
    }

    static void Sort(ListenerList& list, std::vector<Listener*>& scratch) {
        scratch.clear();
        for (Listener* listener = list.First(); listener != nullptr; listener = listener->next) {
            scratch.push_back(listener);
        }
        SortList(scratch, [](const Listener* a, const Listener* b) { return a->serial < b->serial; });
        list.first_ = list.last_ = nullptr;
        for (Listener* const listener : scratch) {

            list.Link(*listener);
        }
    }
};

} // namespace troupe::detail
