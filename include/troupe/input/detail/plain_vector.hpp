#pragma once

#include "../../core/config.hpp"

#include <cstddef>
#include <type_traits>

namespace troupe::detail {

/// The untyped part of a `PlainVector`. Its sizes are in bytes.
class PlainBytes {
public:
    constexpr PlainBytes() noexcept = default;
    PlainBytes(const PlainBytes& other);
    PlainBytes(PlainBytes&& other) noexcept;
    PlainBytes& operator=(const PlainBytes& other);
    PlainBytes& operator=(PlainBytes&& other) noexcept;
    ~PlainBytes();

    [[nodiscard]] TROUPE_DETAIL_INLINE void* Data() const noexcept { return data_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE void* End() const noexcept { return data_ + size_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Size() const noexcept { return size_; }
    void Clear() noexcept { size_ = 0; }

    /// Puts `count` bytes, from outside this, in place of the `removed` from `at` on. If it throws, nothing changes.
    void Replace(std::size_t at, std::size_t removed, const void* bytes, std::size_t count);

private:
    char* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// As much of `std::vector` as input needs, for plain values. Every file that includes troupe would pay to compile a
/// `std::vector` of each type. Unlike `Buffer` this can be copied, and holds no pointer to the module that made it.
template <class T>
class PlainVector {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t));

public:
    [[nodiscard]] TROUPE_DETAIL_INLINE T* begin() const noexcept { return static_cast<T*>(bytes_.Data()); }
    [[nodiscard]] TROUPE_DETAIL_INLINE T* end() const noexcept { return static_cast<T*>(bytes_.End()); }
    [[nodiscard]] std::size_t size() const noexcept { return bytes_.Size() / sizeof(T); }
    [[nodiscard]] bool empty() const noexcept { return bytes_.Size() == 0; }
    [[nodiscard]] T& back() const noexcept { return end()[-1]; }
    T& operator[](std::size_t i) const noexcept { return begin()[i]; }

    void clear() noexcept { bytes_.Clear(); }
    void push_back(T value) { bytes_.Replace(bytes_.Size(), 0, &value, sizeof(T)); }

    /// Puts `count` values, from outside this, in place of the `removed` from `at` on.
    void Replace(std::size_t at, std::size_t removed, const T* values, std::size_t count) {
        bytes_.Replace(at * sizeof(T), removed * sizeof(T), values, count * sizeof(T));
    }

    void Append(const PlainVector& other) { Replace(size(), 0, other.begin(), other.size()); }

private:
    PlainBytes bytes_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "plain_vector.ipp"
#endif
