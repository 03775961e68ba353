#pragma once

#include "buffer.hpp"
#include "config.hpp"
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
    explicit TypeMap(void* placeholder = nullptr) noexcept {
        for (Entry& entry : front_) {
            entry.value = placeholder;
        }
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
        Buffer<Entry> old;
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

    /// Makes a type that was inserted read as absent.
    void Forget(const TypeInfo& type) noexcept { Place({&type, nullptr}); }

private:
    void Place(Entry entry) noexcept {
        std::size_t i = entry.type->hash & mask_;
        while (table_[i].type != nullptr && table_[i].type != entry.type) {
            i = (i + 1) & mask_;
        }
        table_[i] = entry;
        if (Entry& front = front_[entry.type->hash % Front]; front.type == nullptr || front.type == entry.type) {
            front = entry;
        }
    }

    Entry none_;
    Entry* table_ = &none_;
    std::size_t mask_ = 0;
    std::size_t size_ = 0;
    Buffer<Entry> entries_;
    Entry front_[Front];
};

} // namespace troupe::detail
