#pragma once

#include "../../core.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// Whether two values are the same. Bits are compared, since with -ffast-math a NaN may equal anything. A difference
/// in padding costs only a second look.
template <class T>
bool IsSame(const T& a, const T& b) noexcept {
    if constexpr (std::is_trivially_copyable_v<T>) {
        static_assert(sizeof(T) % 4 == 0); // by words, since memcmp would be a call
        std::uint32_t difference = 0;
        for (std::size_t at = 0; at < sizeof(T); at += 4) {
            std::uint32_t words[2];
            std::memcpy(&words[0], reinterpret_cast<const char*>(&a) + at, 4);
            std::memcpy(&words[1], reinterpret_cast<const char*>(&b) + at, 4);
            difference |= words[0] ^ words[1];
        }
        return difference == 0;
    } else {
        return a == b;
    }
}

/// Copies so that `IsSame` holds.
template <class T>
void CopyExactly(T& to, const T& from) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        std::memcpy(static_cast<void*>(&to), &from, sizeof(T));
    } else {
        to = from;
    }
}

/// An entity's place in a `Watch`, counted from one. Zero is none.
using WatchPlace = std::uint32_t;

/// A value for each of some entities, in one array. Components are written with no notice, so each step compares them
/// with what it last saw, and this makes that as cheap as it can be.
/// Invariant: each entry's `place` points to a number that says where the entry is.
template <class T>
class Watch {
public:
    struct Entry {
        EntityId id;
        WatchPlace* place;
        T value;
    };

    /// Adds or changes an entity's entry. `place` must stay where it is until `Drop`.
    void Set(WatchPlace& place, EntityId id, const T& value) {
        if (place == 0) {
            entries_.push_back({id, &place, value});
            place = static_cast<WatchPlace>(entries_.size());
        }
        CopyExactly(entries_[place - 1].value, value);
    }

    void Drop(WatchPlace& place) {
        if (place != 0) {
            std::swap(entries_[place - 1], entries_.back());
            *entries_[place - 1].place = place;
            entries_.pop_back();
            place = 0;
        }
    }

    void Clear() noexcept { entries_.clear(); }
    [[nodiscard]] T& At(WatchPlace place) noexcept { return entries_[place - 1].value; }
    [[nodiscard]] std::span<const Entry> Entries() const noexcept { return entries_; }
    [[nodiscard]] auto begin() noexcept { return entries_.begin(); }
    [[nodiscard]] auto end() noexcept { return entries_.end(); }

private:
    std::vector<Entry> entries_;
};

} // namespace troupe::box2d_detail
