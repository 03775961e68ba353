#pragma once

#include "../../core/detail/containers.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/listener_list.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "event_type.hpp"

#include <utility>

namespace troupe::detail {

/// The listeners for events addressed to one entity. An entry goes when its last listener does.
class AddressBook : Pinned {
public:
    explicit AddressBook(const Heap& heap) : heap_(heap), entries_(heap) {}

    ~AddressBook() {
        for (const auto& [id, first] : entries_) {
            for (Entry* entry = first; entry != nullptr;) {
                heap_.Delete(std::exchange(entry, entry->next));
            }
        }
    }

    [[nodiscard]] ListenerList* Find(EntityId id, const EventType& type) const noexcept {
        Entry* entry = First(id);
        while (entry != nullptr && entry->type != &type) {
            entry = entry->next;
        }
        return entry;
    }

    ListenerList& Assure(EntityId id, EventType& type, Gate& gate) {
        if (ListenerList* found = Find(id, type)) {
            return *found;
        }
        type.everAddressed = true;
        Entry* const entry = heap_.New<Entry>(gate, *this, id, type, First(id));
        if (!Attempt([&] { entries_[id] = entry; })) {
            heap_.Delete(entry);
            Heap::ReportExhausted();
        }
        return *entry;
    }

    /// For a list from `Assure` that may have got no listener.
    static void EraseIfEmpty(ListenerList& list) noexcept {
        if (list.Empty()) {
            Erase(list);
        }
    }

    /// The caller holds the gate.
    void CancelFor(EntityId id) const noexcept {
        for (const Entry* entry = First(id); entry != nullptr; entry = entry->next) {
            entry->CancelAll();
        }
    }

    template <class Visit>
    void ForEachList(const Visit& visit) const {
        for (const auto& [id, first] : entries_) {
            for (const Entry* entry = first; entry != nullptr; entry = entry->next) {
                visit(*entry);
            }
        }
    }

private:
    struct Entry : ListenerList {
        Entry(Gate& gate, AddressBook& owner, EntityId target, const EventType& eventType, Entry* following) noexcept
            : ListenerList(gate, owner.heap_, owner.erase_), book(owner), id(target), type(&eventType),
              next(following) {}

        AddressBook& book;
        EntityId id;
        const EventType* type;
        Entry* next;
    };

    [[nodiscard]] Entry* First(EntityId id) const noexcept {
        const auto found = entries_.find(id);
        return found != entries_.end() ? found->second : nullptr;
    }

    static void Erase(ListenerList& list) noexcept {
        auto& entry = static_cast<Entry&>(list);
        auto& entries = entry.book.entries_;
        const auto found = entries.find(entry.id);
        Entry** link = &found->second;
        while (*link != &entry) {
            link = &(*link)->next;
        }
        *link = entry.next;
        entry.book.heap_.Delete(&entry);
        if (found->second == nullptr) {
            entries.erase(found);
        }
        ShrinkIfSparse(entries);
    }

    const Heap& heap_;
    void (*erase_)(ListenerList&) noexcept = &Erase; ///< The creator's code, since an entry may outlast a plug-in.
    HeapMap<EntityId, Entry*> entries_;
};

} // namespace troupe::detail
