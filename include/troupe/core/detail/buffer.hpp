#pragma once

#include "../config.hpp"
#include "address_of.hpp"
#include "exchange.hpp"
#include "heap.hpp"
#include "lesser_greater.hpp"

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace troupe::detail {

/// The part of a `Buffer` that does not depend on its type, and so is compiled only once in a file.
class BufferBase {
public:
    [[nodiscard]] TROUPE_DETAIL_INLINE const Heap& GetHeap() const noexcept { return *heap_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Size() const noexcept { return size_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE bool Empty() const noexcept { return size_ == 0; }

    /// How many pushes cannot fail.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Room() const noexcept { return capacity_ - size_; }

    /// Shortens to `size`, and keeps the memory.
    TROUPE_DETAIL_INLINE void Truncate(std::size_t size = 0) noexcept { size_ = size; }

private:
    template <class T>
    friend class Buffer;

    TROUPE_DETAIL_HOT explicit BufferBase(const Heap& heap) noexcept : heap_(&heap) {}

    /// Moves the values at `data` to a block with room for `count` more, and returns it. Without memory it returns
    /// `data`, and changes nothing.
    void* TryGrow(void* data, std::size_t count, std::size_t elementSize, std::size_t alignment) noexcept;

    /// The same, but a lack of memory is reported.
    void* Grow(void* data, std::size_t count, std::size_t elementSize, std::size_t alignment);

    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    const Heap* heap_;
};

/// A vector of plain values. Unlike `std::vector` it costs no calls at -O0, and keeps growth out of the hot path.
template <class T>
class Buffer : public BufferBase {
    static_assert(__is_trivially_copyable(T)); // the standard trait instantiates a dozen classes for each type

public:
    TROUPE_DETAIL_INLINE explicit Buffer(const Heap& heap) noexcept : BufferBase(heap) {}
    Buffer(Buffer&& other) noexcept : BufferBase(*other.heap_) { Swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        Swap(other);
        return *this;
    }
    TROUPE_DETAIL_INLINE ~Buffer() { heap_->Free(static_cast<void*>(data_), capacity_ * ElementSize, alignof(T)); }

    TROUPE_DETAIL_INLINE T& operator[](std::size_t i) noexcept { return data_[i]; }
    TROUPE_DETAIL_INLINE const T& operator[](std::size_t i) const noexcept { return data_[i]; }
    [[nodiscard]] TROUPE_DETAIL_INLINE T* begin() const noexcept { return data_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE T* end() const noexcept { return data_ + size_; }

    TROUPE_DETAIL_HOT void Push(T value) {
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
    TROUPE_DETAIL_HOT void MakeRoom(std::size_t count) {
        if (TROUPE_DETAIL_RARELY(capacity_ - size_ < count)) {
            data_ = static_cast<T*>(Grow(static_cast<void*>(data_), count, ElementSize, alignof(T)));
        }
    }

    [[nodiscard]] TROUPE_DETAIL_HOT bool TryMakeRoom(std::size_t count) noexcept {
        if (TROUPE_DETAIL_RARELY(capacity_ - size_ < count)) {
            data_ = static_cast<T*>(TryGrow(static_cast<void*>(data_), count, ElementSize, alignof(T)));
            return capacity_ - size_ >= count;
        }
        return true;
    }

    /// Sets the size, and leaves any new values to be written.
    void Resize(std::size_t size) {
        MakeRoom(size > size_ ? size - size_ : 0);
        size_ = size;
    }

    /// The same, or false if there is no memory.
    [[nodiscard]] bool TryResize(std::size_t size) noexcept {
        const bool fits = size <= size_ || TryMakeRoom(size - size_);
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
        heap_->Free(static_cast<void*>(data_), capacity_ * ElementSize, alignof(T));
        data_ = nullptr;
        size_ = capacity_ = 0;
    }

    void Swap(Buffer& other) noexcept {
        T* const data = data_;
        data_ = other.data_;
        other.data_ = data;
        const BufferBase mine = *this;
        static_cast<BufferBase&>(*this) = other;
        static_cast<BufferBase&>(other) = mine;
    }

private:
    static constexpr std::size_t ElementSize = sizeof(T); // NOLINT(bugprone-sizeof-expression): T may be a pointer

    T* data_ = nullptr;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "buffer.ipp"
#endif
