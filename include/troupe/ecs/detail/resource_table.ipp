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
        owns = owns || (!entry.removed && entry.destroy != nullptr && IsSameType(*entry.type, type));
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
    if (entry.destroy != nullptr) {
        entry.destroy(entry.object, entries_.GetHeap());
    }
}

} // namespace troupe::detail
