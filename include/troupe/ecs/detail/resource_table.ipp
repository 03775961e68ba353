#pragma once

#include "resource_table.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void ResourceTable::Clear() noexcept {
    while (!entries_.Empty()) {
        Erase(entries_[entries_.Size() - 1]);
    }
}

TROUPE_DETAIL_ONCE bool ResourceTable::EraseLastOf(const void* module) noexcept {
    for (std::size_t i = entries_.Size(); i-- > 0;) {
        if (entries_[i].type->module == module) {
            Erase(entries_[i]);
            return true;
        }
    }
    return false;
}

TROUPE_DETAIL_ONCE void ResourceTable::Unmap(const Entry& entry) noexcept {
    map_.EraseIf([&entry](const TypeInfo& type) { return &type == entry.type; });
}

TROUPE_DETAIL_ONCE void ResourceTable::Erase(Entry entry) noexcept {
    entries_.EraseIf([&entry](const Entry& other) { return other.type == entry.type; });
    Unmap(entry);
    if (entry.destroy != nullptr) {
        entry.destroy(entry.object, entries_.GetHeap());
    }
}

} // namespace troupe::detail
