#pragma once

#include "plain_vector.hpp"

#include <cstddef>
#include <cstring>
#include <new>

namespace troupe::detail {

TROUPE_DETAIL_ONCE PlainBytes::PlainBytes(const PlainBytes& other) {
    Replace(0, 0, other.data_, other.size_);
}

TROUPE_DETAIL_ONCE PlainBytes::PlainBytes(PlainBytes&& other) noexcept
    : data_(other.data_), size_(other.size_), capacity_(other.capacity_) {
    other.data_ = nullptr;
    other.size_ = other.capacity_ = 0;
}

TROUPE_DETAIL_ONCE PlainBytes& PlainBytes::operator=(const PlainBytes& other) {
    if (this != &other) {
        Replace(0, size_, other.data_, other.size_);
    }
    return *this;
}

TROUPE_DETAIL_ONCE PlainBytes& PlainBytes::operator=(PlainBytes&& other) noexcept {
    if (this != &other) {
        ::operator delete(data_);
        data_ = other.data_;
        size_ = other.size_;
        capacity_ = other.capacity_;
        other.data_ = nullptr;
        other.size_ = other.capacity_ = 0;
    }
    return *this;
}

TROUPE_DETAIL_ONCE PlainBytes::~PlainBytes() {
    ::operator delete(data_);
}

TROUPE_DETAIL_ONCE void PlainBytes::Replace(std::size_t at, std::size_t removed, const void* bytes, std::size_t count) {
    const std::size_t size = size_ - removed + count;
    if (size > capacity_) {
        const std::size_t capacity = size > 2 * capacity_ ? size : 2 * capacity_;
        auto* const data = static_cast<char*>(::operator new(capacity));
        if (size_ != 0) {
            std::memcpy(data, data_, size_);
        }
        ::operator delete(data_);
        data_ = data;
        capacity_ = capacity;
    }
    if (const std::size_t after = size_ - at - removed; after != 0) {
        std::memmove(data_ + at + count, data_ + at + removed, after);
    }
    if (count != 0) {
        std::memcpy(data_ + at, bytes, count);
    }
    size_ = size;
}

} // namespace troupe::detail
