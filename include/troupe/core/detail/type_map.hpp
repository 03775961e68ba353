#pragma once

#include "../config.hpp"
#include "buffer.hpp"
#include "pinned.hpp"
#include "type_info.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The part of a `TypeMap` that does not depend on the size of its front: an open-addressed table.
class TypeMapBase : Pinned {
public:
    struct Entry {
        const TypeInfo* type;
        void* value;
    };

    /// Matches no other module's type.
    [[nodiscard]] void* FindExactly(const TypeInfo& type) const noexcept { return table_[PlaceOf(type)].value; }

    /// Also matches a type that another module registered under the same name.
    [[nodiscard]] TROUPE_DETAIL_PURE void* Find(const TypeInfo& type) const noexcept;

    /// After this, one `Insert` cannot fail.
    void MakeRoom();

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
            const Entry entry = Exchange(table_[i], Entry{});
            if (entry.type != nullptr && unwanted(*entry.type)) {
                --size_;
            } else if (entry.type != nullptr) {
                Place(entry);
            }
        }
    }

protected:
    TypeMapBase(const Heap& heap, Entry* front, std::size_t frontSize, void* placeholder) noexcept
        : front_(front), frontSize_(frontSize), placeholder_(placeholder), entries_(heap) {}
    ~TypeMapBase() = default;

    void ClearFront() noexcept;

private:
    [[nodiscard]] std::size_t PlaceOf(const TypeInfo& type) const noexcept {
        std::size_t i = type.hash & mask_;
        while (table_[i].type != nullptr && table_[i].type != &type) {
            i = (i + 1) & mask_;
        }
        return i;
    }

    void Place(Entry entry) noexcept;

    Entry* front_;
    std::size_t frontSize_;
    void* placeholder_;
    Entry none_{};
    Entry* table_ = &none_;
    std::size_t mask_ = 0;
    std::size_t size_ = 0;
    Buffer<Entry> entries_;
};

/// Maps types to pointers. The hash is a compile-time constant, so a look-up is one load from a fixed place: cheaper
/// than an index from a global counter would be, and with no shared state. A type whose place among the `Front` is
/// taken is found in the full table instead.
template <std::size_t Front>
class TypeMap : public TypeMapBase {
public:
    /// `placeholder` is the value of the front's unused entries.
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the base fills the front
    explicit TypeMap(const Heap& heap = globalHeap, void* placeholder = nullptr) noexcept
        : TypeMapBase(heap, frontEntries_, Front, placeholder) {
        ClearFront();
    }

    /// The entry that is T's, if its type says so.
    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE const Entry& Peek() const noexcept {
        return frontEntries_[TypeHash<T> % Front];
    }

    [[nodiscard]] const Entry& Peek(const TypeInfo& type) const noexcept { return frontEntries_[type.hash % Front]; }

    using TypeMapBase::Find;

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE void* Find() const noexcept {
        const Entry& entry = Peek<T>();
        return TROUPE_DETAIL_RARELY(entry.type != &typeInfoOf<T>) ? Find(typeInfoOf<T>) : entry.value;
    }

private:
    Entry frontEntries_[Front];
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "type_map.ipp"
#endif
