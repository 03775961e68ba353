#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/heap.hpp"
#include "../../core/detail/listener_list.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/entity_id.hpp"
#include "event_type.hpp"

#include <cstddef>

namespace troupe::detail {

/// The listeners for events addressed to one entity or topic: a hash table, by address and type of event.
/// It chains the entries themselves, since `std::unordered_map` costs each file more to compile than this whole layer.
/// Invariant: an entity's entries are in one bucket, newest first, and an entry goes when its last listener does.
class AddressBook : Pinned {
public:
    explicit AddressBook(const Heap& heap) noexcept;
    ~AddressBook();

    [[nodiscard]] ListenerList* Find(EntityId id, const EventType& type) const noexcept;

    ListenerList& Assure(EntityId id, EventType& type, Gate& gate);

    /// For a list from `Assure` that may have got no listener.
    static void EraseIfEmpty(ListenerList& list) noexcept;

    /// The caller holds the gate.
    void CancelFor(EntityId id) const noexcept;

    /// The caller holds the gate.
    template <class Visit>
    void ForEachList(const Visit& visit) const {
        for (std::size_t i = 0; i < bucketCount_; ++i) {
            for (const Entry* entry = buckets_[i]; entry != nullptr; entry = entry->next) {
                visit(*entry);
            }
        }
    }

    /// Whose listeners a list of any book holds.
    struct Address {
        EntityId id;
        const EventType* type;
    };

    [[nodiscard]] static Address AddressOf(const ListenerList& list) noexcept {
        return {static_cast<const Entry&>(list).id, static_cast<const Entry&>(list).type};
    }

private:
    struct Entry : ListenerList {
        Entry(Gate& gate, AddressBook& owner, EntityId target, const EventType& eventType) noexcept;

        AddressBook& book;
        EntityId id;
        const EventType* type;
        Entry* next = nullptr; ///< In the bucket.
    };

    /// There must be buckets.
    [[nodiscard]] Entry*& BucketOf(EntityId id) const noexcept;

    /// Takes a power of two. False, with nothing changed, if there is no memory.
    bool TryRehash(std::size_t bucketCount) noexcept;

    void FreeBuckets(Entry** buckets, std::size_t count) const noexcept;

    static void Erase(ListenerList& list) noexcept;

    const Heap& heap_;
    void (*erase_)(ListenerList&) noexcept; ///< The creator's code, since an entry may outlast a plug-in.
    Entry** buckets_ = nullptr;
    std::size_t bucketCount_ = 0;
    std::size_t size_ = 0;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "address_book.ipp"
#endif
