#pragma once

#include "resource_table.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void ResourceTable::Clear() noexcept {
    while (!entries_.Empty()) {
        Erase(entries_.Size() - 1);
    }
}

TROUPE_DETAIL_ONCE bool ResourceTable::EraseLastOf(const void* module) noexcept {
    for (std::size_t i = entries_.Size(); i-- > 0;) {
        if (entries_[i].type->module == module) {
            Erase(i);
            return true;
        }
    }
    return false;
}

TROUPE_DETAIL_ONCE void ResourceTable::Unmap(const Entry& entry) noexcept {
    map_.EraseIf([&entry](const TypeInfo& type) { return &type == entry.type; });
}

TROUPE_DETAIL_ONCE bool ResourceTable::Owns(const TypeInfo& type) const noexcept {
    bool owns = false;
    for (const Entry& entry : entries_) {
        owns = owns || (!entry.removed && entry.owned != nullptr && IsSameType(*entry.type, type));
    }
    return owns;
}

TROUPE_DETAIL_ONCE bool ResourceTable::Remove(const TypeInfo& type) noexcept {
    for (Entry& entry : entries_) {
        if (!entry.removed && IsSameType(*entry.type, type)) {
            Unmap(entry);
            return anyRemoved_ = entry.removed = true;
        }
    }
    return false;
}

TROUPE_DETAIL_ONCE void ResourceTable::EraseRemoved() noexcept {
    anyRemoved_ = false;
    for (std::size_t i = entries_.Size(); i-- > 0;) {
        if (entries_[i].removed) {
            Erase(i);
            i = entries_.Size(); // its destructor may have changed the list
        }
    }
}

TROUPE_DETAIL_ONCE void ResourceTable::Erase(std::size_t place) noexcept {
    const Entry entry = entries_[place];
    entries_.EraseIf([erased = &entries_[place]](const Entry& other) { return &other == erased; });
    entry.removed ? void() : Unmap(entry);
    if (entry.owned != nullptr) {
        entry.owned->destroy != nullptr ? entry.owned->destroy(entry.object) : void();
        Free(entry.object, *entry.owned);
    }
}

TROUPE_DETAIL_ONCE void ResourceTable::Pin(const Entry& entry) {
    FindPinned(entry.object) == nullptr ? pinned_.Push(entry) : void();
}

TROUPE_DETAIL_ONCE void ResourceTable::UnpinAll() noexcept {
    while (!pinned_.Empty()) {
        const Entry entry = pinned_.Pop();
        entry.removed ? Free(entry.object, *entry.owned) : void();
    }
}

TROUPE_DETAIL_ONCE void ResourceTable::Revive(const Entry& entry) {
    List(entry);
    FindPinned(entry.object)->removed = false;
}

TROUPE_DETAIL_ONCE void ResourceTable::Abandon(const void* object) noexcept {
    for (std::size_t i = 0; i < entries_.Size(); ++i) {
        if (entries_[i].object == object && entries_[i].owned != nullptr) {
            Free(entries_[i].object, *Exchange(entries_[i].owned, nullptr));
            return Erase(i);
        }
    }
}

TROUPE_DETAIL_ONCE void* ResourceTable::Allocate(const TypeInfo& type, const ResourceType& owned) {
    for (Entry& entry : pinned_) {
        if (entry.type == &type && Exchange(entry.removed, false)) {
            return entry.object;
        }
    }
    return entries_.GetHeap().Allocate(owned.size, owned.alignment);
}

TROUPE_DETAIL_ONCE void ResourceTable::Free(void* box, const ResourceType& owned) noexcept {
    Entry* const pinned = FindPinned(box);
    pinned != nullptr ? void(pinned->removed = true) : entries_.GetHeap().Free(box, owned.size, owned.alignment);
}

TROUPE_DETAIL_ONCE ResourceTable::Entry* ResourceTable::FindPinned(const void* box) noexcept {
    for (Entry& entry : pinned_) {
        if (entry.object == box) {
            return &entry;
        }
    }
    return nullptr;
}

TROUPE_DETAIL_ONCE void ResourceTable::List(const Entry& entry) {
    entries_.MakeRoom(1);
    map_.Insert(*entry.type, entry.object);
    entries_.Push(entry);
}

} // namespace troupe::detail
