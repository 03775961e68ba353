#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/pinned.hpp"
#include "component_type.hpp"
#include "entity_table.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

namespace troupe::detail {

/// The memory of a pool. It grows by whole pages, so growing moves nothing.
///
/// A page is one allocation: an owner word for each place, padding, a context pointer, then the components.
class Pages : Pinned {
public:
    explicit Pages(const ComponentType& type) noexcept
        : shift_(PageShiftFor(type.size)), mask_((1U << shift_) - 1), size_(type.size),
          alignment_(Greater<std::size_t>(type.alignment, 64)),
          prefix_(((sizeof(std::uint32_t) << shift_) + sizeof(void*) + alignment_ - 1) & ~(alignment_ - 1)) {}

    ~Pages() { ShrinkTo(0); }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE static T* At(std::byte* const* table, std::uint32_t position) noexcept {
        constexpr std::uint32_t shift = PageShift<T>;
        return static_cast<T*>(static_cast<void*>(table[position >> shift])) + (position & ((1U << shift) - 1));
    }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE T* At(std::uint32_t position) const noexcept {
        return At<T>(table_.begin(), position);
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE void* Address(std::uint32_t position) const noexcept {
        return table_[position >> shift_] + (position & mask_) * size_;
    }

    /// The owner words from this position to the end of its page.
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t* Owners(std::uint32_t position) const noexcept {
        return static_cast<std::uint32_t*>(static_cast<void*>(table_[position >> shift_] - prefix_)) +
               (position & mask_);
    }

    /// Where the page that holds this position keeps its copy of `context`.
    [[nodiscard]] const std::byte* ContextAddress(std::uint32_t position) const noexcept {
        return table_[position >> shift_] - sizeof(void*);
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t LeftInPage(std::uint32_t position) const noexcept {
        return mask_ + 1 - (position & mask_);
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::byte* const* Table() const noexcept { return table_.begin(); }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Capacity() const noexcept { return capacity_; }

    void GrowTo(std::size_t capacity) {
        EntityTable::RequireWithinLimit(capacity);
        while (capacity_ < capacity) {
            table_.MakeRoom(1);
            void* memory = ::operator new(prefix_ + (size_ << shift_), std::align_val_t{alignment_});
            std::byte* page = static_cast<std::byte*>(memory) + prefix_;
            ::new (static_cast<void*>(page - sizeof(void*))) void*(context);
            table_.Push(page);
            capacity_ += mask_ + 1;
        }
    }

    void ShrinkTo(std::size_t capacity) noexcept {
        while (capacity_ >= capacity + mask_ + 1) {
            ::operator delete(table_.Pop() - prefix_, std::align_val_t{alignment_});
            capacity_ -= mask_ + 1;
        }
    }

    /// Copied into each new page. It lets a script find its scene without holding a pointer.
    void* context = nullptr;

private:
    Buffer<std::byte*> table_;
    std::size_t capacity_ = 0;
    const std::uint32_t shift_;
    const std::uint32_t mask_;
    const std::size_t size_;
    const std::size_t alignment_;
    const std::size_t prefix_;
};

} // namespace troupe::detail
