#pragma once

#include "../config.hpp"
#include "heap.hpp"

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

namespace troupe::detail {

/// A vector of plain values. Unlike `std::vector` it costs no calls at -O0, and keeps growth out of the hot path.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    explicit Buffer(const Heap& heap) noexcept : heap_(&heap) {}
    Buffer(Buffer&& other) noexcept : heap_(other.heap_) { Swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        Swap(other);
        return *this;
    }
    ~Buffer() { Free(); }

    [[nodiscard]] const Heap& GetHeap() const noexcept { return *heap_; }

    TROUPE_DETAIL_INLINE T& operator[](std::size_t i) noexcept { return data_[i]; }
    TROUPE_DETAIL_INLINE const T& operator[](std::size_t i) const noexcept { return data_[i]; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Size() const noexcept { return size_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE bool Empty() const noexcept { return size_ == 0; }
    [[nodiscard]] TROUPE_DETAIL_INLINE T* begin() const noexcept { return data_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE T* end() const noexcept { return data_ + size_; }

    TROUPE_DETAIL_INLINE void Push(T value) {
        MakeRoom(1);
        data_[size_++] = value;
    }

    /// False if there is no memory.
    [[nodiscard]] TROUPE_DETAIL_INLINE bool TryPush(T value) noexcept {
        if (!TryMakeRoom(1)) {
            return false;
        }
        data_[size_++] = value;
        return true;
    }

    TROUPE_DETAIL_INLINE T Pop() noexcept { return data_[--size_]; }

    void Append(const T* values, std::size_t count) {
        if (count != 0) {
            MakeRoom(count);
            std::memcpy(static_cast<void*>(data_ + size_), static_cast<const void*>(values), count * ElementSize);
            size_ += count;
        }
    }

    /// After this, `count` pushes cannot fail.
    TROUPE_DETAIL_INLINE void MakeRoom(std::size_t count) {
        if (TROUPE_DETAIL_RARELY(capacity_ - size_ < count)) {
            Grow(size_ + count);
        }
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool TryMakeRoom(std::size_t count) noexcept {
        return !TROUPE_DETAIL_RARELY(capacity_ - size_ < count) || TryGrow(size_ + count);
    }

    /// How many pushes cannot fail.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Room() const noexcept { return capacity_ - size_; }

    /// Sets the size, and leaves any new values to be written.
    void Resize(std::size_t size) {
        MakeRoom(size > size_ ? size - size_ : 0);
        size_ = size;
    }

    /// The same, or false if there is no memory.
    [[nodiscard]] bool TryResize(std::size_t size) noexcept {
        const bool fits = size <= capacity_ || TryGrow(size);
        size_ = fits ? size : size_;
        return fits;
    }

    /// Lengthens to `size`, if shorter.
    void Extend(std::size_t size, T fill) {
        if (size > size_) {
            MakeRoom(size - size_);
            for (std::size_t i = size_; i < size; ++i) {
                data_[i] = fill;
            }
            size_ = size;
        }
    }

    /// Shortens to `size`, and keeps the memory.
    TROUPE_DETAIL_INLINE void Truncate(std::size_t size = 0) noexcept { size_ = size; }

    /// Keeps the order of the rest.
    template <class Unwanted>
    void EraseIf(const Unwanted& unwanted) noexcept {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < size_; ++i) {
            if (!unwanted(data_[i])) {
                data_[kept++] = data_[i];
            }
        }
        size_ = kept;
    }

    /// Keeps room for `more` pushes, and gives back the rest if that is most of the memory.
    void ShrinkToFit(std::size_t more = 0) noexcept {
        Buffer smaller(*heap_);
        if (size_ + more < capacity_ / 2 && smaller.TryMakeRoom(size_ + more)) {
            smaller.Append(data_, size_);
            Swap(smaller);
        }
    }

    /// Empties it, and gives back the memory.
    void Free() noexcept {
        heap_->Free(static_cast<void*>(std::exchange(data_, nullptr)), capacity_ * ElementSize, alignof(T));
        size_ = capacity_ = 0;
    }

private:
    static constexpr std::size_t ElementSize = sizeof(T); // NOLINT(bugprone-sizeof-expression): T may be a pointer

    void Swap(Buffer& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        std::swap(heap_, other.heap_);
    }

    TROUPE_DETAIL_NOINLINE void Grow(std::size_t needed) {
        if (!TryGrow(needed)) {
            Heap::ReportExhausted();
        }
    }

    TROUPE_DETAIL_NOINLINE bool TryGrow(std::size_t needed) noexcept {
        const std::size_t doubled = capacity_ == 0 ? 8 : capacity_ * 2;
        const std::size_t capacity = needed > doubled ? needed : doubled;
        const bool fits = capacity <= ~std::size_t{0} / ElementSize;
        T* const data = fits ? static_cast<T*>(heap_->TryAllocate(capacity * ElementSize, alignof(T))) : nullptr;
        if (data == nullptr) {
            return false;
        }
        if (size_ != 0) {
            std::memcpy(static_cast<void*>(data), static_cast<const void*>(data_), size_ * ElementSize);
        }
        heap_->Free(static_cast<void*>(data_), capacity_ * ElementSize, alignof(T));
        data_ = data;
        capacity_ = capacity;
        return true;
    }

    T* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    const Heap* heap_;
};

/// Owns heap objects, which keep their addresses as the list grows. They are deleted last to first.
template <class T>
class OwningList {
public:
    OwningList() noexcept : items_(globalHeap) {}
    explicit OwningList(const Heap& heap) noexcept : items_(heap) {}
    OwningList(const OwningList&) = delete;
    OwningList& operator=(const OwningList&) = delete;
    ~OwningList() { Clear(); }

    template <class... Args>
    T& Emplace(Args&&... args) {
        items_.MakeRoom(1);
        items_.Push(items_.GetHeap().template New<T>(std::forward<Args>(args)...));
        return *items_[items_.Size() - 1];
    }

    void Clear() noexcept {
        while (!items_.Empty()) {
            DeleteLast();
        }
    }

    void DeleteLast() noexcept { items_.GetHeap().Delete(items_.Pop()); }

    TROUPE_DETAIL_INLINE T& operator[](std::size_t i) const noexcept { return *items_[i]; }
    [[nodiscard]] std::size_t Size() const noexcept { return items_.Size(); }
    [[nodiscard]] T* const* begin() const noexcept { return items_.begin(); }
    [[nodiscard]] T* const* end() const noexcept { return items_.end(); }

private:
    Buffer<T*> items_;
};

/// `std::addressof`, without all of <memory>.
template <class T>
TROUPE_DETAIL_INLINE constexpr T* AddressOf(T& object) noexcept {
    return __builtin_addressof(object);
}

// <algorithm> is slow to compile, and <windows.h> defines min and max.
template <class T>
TROUPE_DETAIL_INLINE constexpr T Lesser(T a, T b) noexcept {
    return b < a ? b : a;
}

template <class T>
TROUPE_DETAIL_INLINE constexpr T Greater(T a, T b) noexcept {
    return a < b ? b : a;
}

} // namespace troupe::detail
