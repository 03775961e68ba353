#pragma once

#include "address_book.hpp"

#include "topic.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE AddressBook::Entry::Entry(Gate& gate, AddressBook& owner, EntityId target,
                                             const EventType& eventType) noexcept
    : ListenerList(gate, owner.heap_, owner.erase_), book(owner), id(target), type(&eventType) {}

TROUPE_DETAIL_ONCE AddressBook::AddressBook(const Heap& heap) noexcept : heap_(heap), erase_(&Erase) {}

TROUPE_DETAIL_ONCE AddressBook::~AddressBook() {
    for (std::size_t i = 0; i < bucketCount_; ++i) {
        while (Entry* const entry = buckets_[i]) {
            buckets_[i] = entry->next;
            heap_.Delete(entry);
        }
    }
    FreeBuckets(buckets_, bucketCount_);
}

TROUPE_DETAIL_ONCE void AddressBook::FreeBuckets(Entry** buckets, std::size_t count) const noexcept {
    heap_.Free(static_cast<void*>(buckets), count * sizeof(void*), alignof(void*));
}

TROUPE_DETAIL_ONCE AddressBook::Entry*& AddressBook::BucketOf(EntityId id) const noexcept {
    // Neighbouring entities share a cache line. Each run of them is scattered, so that no stride crowds a bucket.
    const std::uint64_t run = std::uint64_t{id.GetGeneration()} << 32U | id.GetIndex() / 8;
    const auto start = static_cast<std::uint32_t>(run * 0x9E3779B97F4A7C15U >> 32U);
    return buckets_[(start + id.GetIndex() % 8) & (bucketCount_ - 1)];
}

TROUPE_DETAIL_ONCE ListenerList* AddressBook::Find(EntityId id, const EventType& type) const noexcept {
    Entry* entry = size_ != 0 ? BucketOf(id) : nullptr;
    while (entry != nullptr && (entry->id != id || entry->type != &type)) {
        entry = entry->next;
    }
    return entry;
}

TROUPE_DETAIL_ONCE ListenerList& AddressBook::Assure(EntityId id, EventType& type, Gate& gate) {
    if (ListenerList* found = Find(id, type)) {
        return *found;
    }
    if (size_ == bucketCount_ && !TryRehash(size_ == 0 ? 16 : size_ * 2)) {
        Heap::ReportExhausted();
    }
    if (type.reach != EventType::Reach::EntitiesAndTopics) {
        type.reach = IsTopic(id) ? EventType::Reach::EntitiesAndTopics : EventType::Reach::Entities;
    }
    auto* const entry = heap_.New<Entry>(gate, *this, id, type);
    entry->next = BucketOf(id);
    BucketOf(id) = entry;
    ++size_;
    return *entry;
}

TROUPE_DETAIL_ONCE void AddressBook::EraseIfEmpty(ListenerList& list) noexcept {
    if (list.Empty()) {
        Erase(list);
    }
}

TROUPE_DETAIL_ONCE void AddressBook::CancelFor(EntityId id) const noexcept {
    for (const Entry* entry = size_ != 0 ? BucketOf(id) : nullptr; entry != nullptr; entry = entry->next) {
        if (entry->id == id) {
            entry->CancelAll();
        }
    }
}

TROUPE_DETAIL_ONCE bool AddressBook::TryRehash(std::size_t bucketCount) noexcept {
    auto* const fresh = static_cast<Entry**>(heap_.TryAllocate(bucketCount * sizeof(void*), alignof(void*)));
    if (fresh == nullptr) {
        return false;
    }
    for (std::size_t i = 0; i < bucketCount; ++i) {
        fresh[i] = nullptr;
    }
    Entry** const old = buckets_;
    const std::size_t oldCount = bucketCount_;
    buckets_ = fresh;
    bucketCount_ = bucketCount;
    for (std::size_t i = 0; i < oldCount; ++i) {
        while (Entry* const entry = old[i]) {
            old[i] = entry->next;
            entry->next = nullptr;
            Entry** last = &BucketOf(entry->id);
            while (*last != nullptr) {
                last = &(*last)->next;
            }
            *last = entry;
        }
    }
    FreeBuckets(old, oldCount);
    return true;
}

TROUPE_DETAIL_ONCE void AddressBook::Erase(ListenerList& list) noexcept {
    auto& entry = static_cast<Entry&>(list);
    AddressBook& book = entry.book;
    Entry** link = &book.BucketOf(entry.id);
    while (*link != &entry) {
        link = &(*link)->next;
    }
    *link = entry.next;
    book.heap_.Delete(&entry);
    --book.size_;
    // Gives back the buckets of a table that was once far larger.
    if (const std::size_t count = book.bucketCount_; count > 1024 && book.size_ < count / 16) {
        (void)book.TryRehash(count / 8);
    }
}

} // namespace troupe::detail
