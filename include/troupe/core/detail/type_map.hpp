#pragma once

#include "../config.hpp"
#include "buffer.hpp"
#include "pinned.hpp"
#include "type_info.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// Maps types to pointers. The hash is a compile-time constant, so a look-up is one load from a fixed place: cheaper
/// than an index from a global counter would be, and with no shared state. A type whose place among the `Front` is
/// taken is found in the full table instead.
template <std::size_t Front>
class TypeMap : Pinned {
public:
    struct Entry {
        const TypeInfo* type = nullptr;
        void* value = nullptr;
    };

    /// `placeholder` is the value of the front's unused entries.
    explicit TypeMap(const Heap& heap = globalHeap, void* placeholder = nullptr) noexcept
        : placeholder_(placeholder), entries_(heap) {
        ClearFront();
    }

    /// The entry that is T's, if its type says so.
    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE const Entry& Peek() const noexcept {
        return front_[TypeHash<T> % Front];
    }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE void* Find() const noexcept {
        const Entry& entry = Peek<T>();
        return TROUPE_DETAIL_RARELY(entry.type != &typeInfoOf<T>) ? Find(typeInfoOf<T>) : entry.value;
    }

    /// Matches no other module's type.
    [[nodiscard]] void* FindExactly(const TypeInfo& type) const noexcept { return table_[PlaceOf(type)].value; }

    /// Also matches a type that another module registered under the same name.
    [[nodiscard]] TROUPE_DETAIL_PURE TROUPE_DETAIL_NOINLINE void* Find(const TypeInfo& type) const noexcept {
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

    /// After this, one `Insert` cannot fail.
    void MakeRoom() {
        if ((size_ + 1) * 4 <= entries_.Size()) {
            return;
        }
        Buffer<Entry> old(entries_.GetHeap());
        old.Extend(Greater<std::size_t>(entries_.Size() * 2, 64), Entry{});
        std::swap(old, entries_);
        table_ = entries_.begin();
        mask_ = entries_.Size() - 1;
        for (const Entry& entry : old) {
            if (entry.type != nullptr) {
                Place(entry);
            }
        }
    }

    void Insert(const TypeInfo& type, void* value) {
        MakeRoom();
        Place({&type, value});
        ++size_;
    }

    /// Erases the types for which `unwanted(type)` holds.
    template <class Unwanted>
    void EraseIf(const Unwanted& unwanted) noexcept {
        // No search passes an empty place, so going round from one puts each entry back where searches find it.
        std::size_t start = 0;
        while (table_[start].type != nullptr) {
            ++start;
        }
        ClearFront();
        for (std::size_t i = (start + 1) & mask_; i != start; i = (i + 1) & mask_) {
            const Entry entry = std::exchange(table_[i], Entry{});
            if (entry.type != nullptr && unwanted(*entry.type)) {
                --size_;
            } else if (entry.type != nullptr) {
                Place(entry);
            }
        }
    }

private:
    void ClearFront() noexcept {
        for (Entry& entry : front_) {
            entry = {nullptr, placeholder_};
        }
    }

    [[nodiscard]] std::size_t PlaceOf(const TypeInfo& type) const noexcept {
        std::size_t i = type.hash & mask_;
        while (table_[i].type != nullptr && table_[i].type != &type) {
            i = (i + 1) & mask_;
        }
        return i;
    }

    void Place(Entry entry) noexcept {
        table_[PlaceOf(*entry.type)] = entry;
        if (Entry& front = front_[entry.type->hash % Front]; front.type == nullptr || front.type == entry.type) {
            front = entry;
        }
    }

    void* placeholder_;
    Entry none_;
    Entry* table_ = &none_;
    std::size_t mask_ = 0;
    std::size_t size_ = 0;
    Buffer<Entry> entries_;
    Entry front_[Front];
};

} // namespace troupe::detail
