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
/// A block is one allocation: an owner word for each place, padding, a context pointer, then the components. It holds
/// one page in a small pool. In a large one it holds several, since each break in memory stalls the prefetcher.
class Pages : Pinned {
public:
    Pages(const ComponentType& type, const Heap& heap) noexcept
        : table_(heap), owners_(heap), shift_(PageShiftFor(type.size)), mask_((1U << shift_) - 1), size_(type.size),
          alignment_(Greater<std::size_t>(type.alignment, 64)) {}

    ~Pages() { ShrinkTo(0); }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE static T* At(std::byte* const* table, std::uint32_t position) noexcept {
        constexpr std::uint32_t shift = PageShift<T>;
        return reinterpret_cast<T*>(table[position >> shift]) + (position & ((1U << shift) - 1));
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
        return owners_[position >> shift_] + (position & mask_);
    }

    /// Where the block that holds this position keeps its copy of `context`.
    [[nodiscard]] const std::byte* ContextAddress(std::uint32_t position) const noexcept {
        const std::size_t page = position >> shift_;
        return table_[page - page % PagesInBlockOf(page)] - sizeof(void*);
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t LeftInPage(std::uint32_t position) const noexcept {
        return mask_ + 1 - (position & mask_);
    }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::byte* const* Table() const noexcept { return table_.begin(); }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Capacity() const noexcept { return capacity_; }

    void GrowTo(std::size_t capacity) {
        EntityTable::RequireWithinLimit(capacity);
        while (capacity_ < capacity) {
            AddBlock(PagesInBlockOf(table_.Size()));
        }
    }

    void ShrinkTo(std::size_t capacity) noexcept {
        while (!table_.Empty()) {
            const std::size_t first = table_.Size() - PagesInBlockOf(table_.Size() - 1);
            if (first << shift_ < capacity) {
                return;
            }
            table_.GetHeap().Free(owners_[first], BlockSize((table_.Size() - first) << shift_), alignment_);
            table_.Truncate(first);
            owners_.Truncate(first);
            capacity_ = first << shift_;
        }
    }

    /// Copied into each new block. It lets a script find its scene without holding a pointer.
    void* context = nullptr;

private:
    static constexpr std::size_t PagesInBlockOf(std::size_t page) noexcept { return page < 16 ? 1 : 4; }

    [[nodiscard]] std::size_t PrefixSize(std::size_t places) const noexcept {
        return (places * sizeof(std::uint32_t) + sizeof(void*) + alignment_ - 1) & ~(alignment_ - 1);
    }
    [[nodiscard]] std::size_t BlockSize(std::size_t places) const noexcept {
        return PrefixSize(places) + places * size_;
    }

    void AddBlock(std::size_t pages) {
        table_.MakeRoom(pages);
        owners_.MakeRoom(pages);
        const std::size_t places = pages << shift_;
        void* const block = table_.GetHeap().Allocate(BlockSize(places), alignment_);
        std::byte* const components = static_cast<std::byte*>(block) + PrefixSize(places);
        ::new (static_cast<void*>(components - sizeof(void*))) void*(context);
        for (std::size_t page = 0; page < pages; ++page) {
            owners_.Push(static_cast<std::uint32_t*>(block) + (page << shift_));
            table_.Push(components + (page << shift_) * size_);
        }
        capacity_ += places;
    }

    Buffer<std::byte*> table_;
    Buffer<std::uint32_t*> owners_;
    std::size_t capacity_ = 0;
    const std::uint32_t shift_;
    const std::uint32_t mask_;
    const std::size_t size_;
    const std::size_t alignment_;
};

} // namespace troupe::detail
