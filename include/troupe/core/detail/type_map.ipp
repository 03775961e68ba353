#pragma once

#include "type_map.hpp"

namespace troupe::detail {

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void* TypeMapBase::Find(const TypeInfo& type) const noexcept {
    void* byName = nullptr;
    for (std::size_t i = type.hash & mask_; table_[i].type != nullptr; i = (i + 1) & mask_) {
        if (table_[i].type == &type) {
            return table_[i].value;
        }
        if (byName == nullptr && IsSameType(*table_[i].type, type)) {
            byName = table_[i].value;
        }
    }
    return byName;
}

TROUPE_DETAIL_ONCE void TypeMapBase::MakeRoom() {
    if ((size_ + 1) * 4 <= entries_.Size()) {
        return;
    }
    Buffer<Entry> old(entries_.GetHeap());
    old.Extend(Greater<std::size_t>(entries_.Size() * 2, 64), Entry{});
    old.Swap(entries_);
    table_ = entries_.begin();
    mask_ = entries_.Size() - 1;
    for (const Entry& entry : old) {
        if (entry.type != nullptr) {
            Place(entry);
        }
    }
}

TROUPE_DETAIL_ONCE void TypeMapBase::ClearFront() noexcept {
    for (std::size_t i = 0; i < frontSize_; ++i) {
        front_[i] = {nullptr, placeholder_};
    }
}

TROUPE_DETAIL_ONCE void TypeMapBase::Place(Entry entry) noexcept {
    table_[PlaceOf(*entry.type)] = entry;
    if (Entry& front = front_[entry.type->hash % frontSize_]; front.type == nullptr || front.type == entry.type) {
        front = entry;
    }
}

} // namespace troupe::detail
