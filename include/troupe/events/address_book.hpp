#pragma once

#include "../core/entity_id.hpp"
#include "../core/gate.hpp"
#include "../core/listener_list.hpp"
#include "../core/pinned.hpp"
#include "event_type.hpp"

#include <unordered_map>

namespace troupe::detail {

/// The listeners for events addressed to one entity. An entry goes when its last listener does.
class AddressBook : Pinned {
public:
    ~AddressBook() {
        for (const auto& [id, first] : entries_) {
            for (const Entry* entry = first; entry != nullptr;) {
                delete std::exchange(entry, entry->next);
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
        Entry*& first = entries_[id];
        first = new Entry(gate, *this, id, type, first);
        return *first;
    }

    /// The caller holds the gate.
    void CancelFor(EntityId id) const noexcept { CancelChain(First(id)); }

    void CancelAll() const noexcept {
        for (const auto& [id, first] : entries_) {
            CancelChain(first);
        }
    }

private:
    struct Entry : ListenerList {
        Entry(Gate& gate, AddressBook& owner, EntityId target, const EventType& eventType, Entry* following) noexcept
            : ListenerList(gate, &Erase), book(owner), id(target), type(&eventType), next(following) {}

        AddressBook& book;
        EntityId id;
        const EventType* type;
        Entry* next;
    };

    [[nodiscard]] Entry* First(EntityId id) const noexcept {
        const auto found = entries_.find(id);
        return found != entries_.end() ? found->second : nullptr;
    }

    static void CancelChain(const Entry* entry) noexcept {
        for (; entry != nullptr; entry = entry->next) {
            entry->CancelAll();
        }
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
        delete &entry;
        if (found->second == nullptr) {
            entries.erase(found);
        }
        if (entries.bucket_count() > 1024 && entries.size() < entries.bucket_count() / 16) {
            entries.rehash(0);
        }
    }

    std::unordered_map<EntityId, Entry*> entries_;
};

} // namespace troupe::detail
