#pragma once

#include "../config.hpp"
#include "buffer.hpp"
#include "heap.hpp"

#include <cstddef>

namespace troupe::detail {

/// Owns heap objects, which keep their addresses as the list grows. They are deleted last to first.
template <class T>
class OwningList {
public:
    TROUPE_DETAIL_INLINE OwningList() noexcept : items_(globalHeap) {}
    TROUPE_DETAIL_INLINE explicit OwningList(const Heap& heap) noexcept : items_(heap) {}
    OwningList(const OwningList&) = delete;
    OwningList& operator=(const OwningList&) = delete;
    TROUPE_DETAIL_INLINE ~OwningList() { Clear(); }

    template <class... Args>
    T& Emplace(Args&&... args) {
        items_.MakeRoom(1);
        items_.Push(items_.GetHeap().template New<T>(static_cast<Args&&>(args)...));
        return *items_[items_.Size() - 1];
    }

    void Clear() noexcept {
        while (!items_.Empty()) {
            DeleteLast();
        }
    }

    TROUPE_DETAIL_INLINE void DeleteLast() noexcept { items_.GetHeap().Delete(items_.Pop()); }

    TROUPE_DETAIL_INLINE T& operator[](std::size_t i) const noexcept { return *items_[i]; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Size() const noexcept { return items_.Size(); }
    [[nodiscard]] TROUPE_DETAIL_INLINE T* const* begin() const noexcept { return items_.begin(); }
    [[nodiscard]] TROUPE_DETAIL_INLINE T* const* end() const noexcept { return items_.end(); }

private:
    Buffer<T*> items_;
};

} // namespace troupe::detail
