#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "component_type.hpp"
#include "owner.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

namespace troupe::detail {

/// The memory of a pool. It grows by whole pages, so growing moves nothing.
///
/// A slab is one allocation: an owner word for each position, padding, a context pointer, then the components. It holds
/// one page in a small pool. In a large one it holds several, since each break in memory stalls the prefetcher.
class Pages : Pinned {
public:
    Pages(const ComponentType& type, const Heap& heap) noexcept;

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
    [[nodiscard]] TROUPE_DETAIL_INLINE Owner* Owners(std::uint32_t position) const noexcept {
        return owners_[position >> shift_] + (position & mask_);
    }

    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE Owner* OwnerAt(std::uint32_t position) const noexcept {
        return owners_[position >> PageShift<T>] + (position & ((1U << PageShift<T>)-1));
    }

    /// What `Address` needs, read once for a loop that stores through pointers.
    struct Reader {
        [[nodiscard]] TROUPE_DETAIL_INLINE std::byte* Address(std::uint32_t position) const noexcept {
            return table[position >> shift] + (position & mask) * size;
        }

        std::byte* const* table;
        std::size_t size;
        std::uint32_t shift;
        std::uint32_t mask;
    };

    [[nodiscard]] TROUPE_DETAIL_INLINE Reader Read() const noexcept { return {table_.begin(), size_, shift_, mask_}; }

    /// Where the slab that holds this position keeps its copy of the context.
    [[nodiscard]] const std::byte* ContextAddress(std::uint32_t position) const noexcept {
        const std::size_t page = position >> shift_;
        return table_[page - page % PagesInSlabOf(page)] - sizeof(void*);
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t LeftInPage(std::uint32_t position) const noexcept {
        return mask_ + 1 - (position & mask_);
    }
    [[nodiscard]] std::uint32_t Shift() const noexcept { return shift_; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::byte* const* Table() const noexcept { return table_.begin(); }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::size_t Capacity() const noexcept { return capacity_; }

    /// What the capacity would be after `GrowTo`.
    [[nodiscard]] std::size_t CapacityFor(std::size_t wanted) const noexcept;

    void GrowTo(std::size_t capacity);

    void ShrinkTo(std::size_t capacity) noexcept;

    /// Makes the capacity zero, and keeps the memory for `GrowTo`.
    void SetAside() noexcept { capacity_ = 0; }

    /// Copies the first words, or the first components, to or from a tape. There must be room for them.
    template <class Tape>
    void TransferWords(Tape& tape, std::size_t count) {
        for (std::size_t at = 0; at < count; at += mask_ + 1) {
            tape.Bytes(owners_[at >> shift_], Lesser<std::size_t>(count - at, mask_ + 1) * sizeof(Owner));
        }
    }

    template <class Tape>
    void TransferData(Tape& tape, std::size_t count) {
        for (std::size_t at = 0; at < count; at += mask_ + 1) {
            tape.Bytes(table_[at >> shift_], Lesser<std::size_t>(count - at, mask_ + 1) * size_);
        }
    }

    /// Each new slab gets a copy. It lets a component that never moves find its host without holding a pointer.
    void SetContext(void* context) noexcept { context_ = context; }

private:
    static constexpr std::size_t PagesInSlabOf(std::size_t page) noexcept { return page < 16 ? 1 : 4; }

    [[nodiscard]] std::size_t PrefixSize(std::size_t positions) const noexcept;
    [[nodiscard]] std::size_t SlabSize(std::size_t positions) const noexcept;

    void AddSlab(std::size_t pages);

    Buffer<std::byte*> table_;
    Buffer<Owner*> owners_;
    std::size_t capacity_ = 0;
    const std::uint32_t shift_;
    const std::uint32_t mask_;
    const std::size_t size_;
    const std::size_t alignment_;
    void* context_ = nullptr;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "pages.ipp"
#endif
