#pragma once

#include "../../core/detail/buffer.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

struct ListKey {
    std::uint64_t address;
    std::uint64_t extra = 0;
};

/// Lists objects in the order they were added, and finds them by `T::GetKey()`. It does not own them. With `std::list`
/// and `std::unordered_map`, this would be the slowest part of the layer to compile.
template <class T>
class KeyedList {
public:
    explicit KeyedList(const Heap& heap) noexcept : list_(heap), index_(heap) {}

    [[nodiscard]] const Buffer<T*>& All() const noexcept { return list_; }

    /// Null if there is none.
    [[nodiscard]] T* Find(ListKey key) noexcept { return !list_.Empty() ? SlotFor(key) : nullptr; }

    /// After this, one `Add` cannot fail.
    void MakeRoom() {
        if (index_.Size() < 2 * (list_.Size() + 1)) {
            index_.Resize(index_.Empty() ? MinSlots : 2 * index_.Size());
            Reindex();
        }
        list_.MakeRoom(1);
    }

    /// No other may have its key.
    void Add(T& item) noexcept {
        list_.Push(&item);
        SlotFor(item.GetKey()) = &item;
    }

    template <class Unwanted>
    void EraseIf(const Unwanted& unwanted) noexcept {
        list_.EraseIf(unwanted);
        list_.ShrinkToFit();
        while (index_.Size() > MinSlots && index_.Size() > 8 * list_.Size()) {
            index_.Truncate(index_.Size() / 2);
        }
        index_.ShrinkToFit();
        Reindex();
    }

private:
    static constexpr std::size_t MinSlots = 8;

    /// The slot that holds the one with this key, or else the empty slot where that belongs.
    T*& SlotFor(ListKey key) noexcept {
        const std::size_t mask = index_.Size() - 1;
        std::size_t slot = static_cast<std::uint32_t>((key.address + key.extra) * 0x9E3779B97F4A7C15U >> 32U) & mask;
        while (index_[slot] != nullptr &&
               (index_[slot]->GetKey().address != key.address || index_[slot]->GetKey().extra != key.extra)) {
            slot = (slot + 1) & mask;
        }
        return index_[slot];
    }

    void Reindex() noexcept {
        for (T*& slot : index_) {
            slot = nullptr;
        }
        for (T* const item : list_) {
            SlotFor(item->GetKey()) = item;
        }
    }

    Buffer<T*> list_;
    Buffer<T*> index_; ///< Open addressing. Its size is a power of two, and at least twice the list's.
};

} // namespace troupe::detail
